//! The command line: picks the command and runs it.

mod config;
mod file;
mod options;
mod output;
mod piped;
mod plot;
mod prompt;
mod rows;
mod words;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser};
use tokio::runtime::Runtime;

use self::options::{Command, Options, ServeOptions};
use self::output::Exit;
use self::piped::Piped;
use crate::job::{Choices, Job, Task};
use crate::limits::LimitOptions;
use crate::mcp::{self, Server, Tool};
use crate::outcome::Outcome;
use crate::reply::Reply;
use crate::worker::{Pool, Worker};

/// Over HTTP a full queue turns calls away, so that a proxy can try another replica. Stdio stops reading instead.
const HTTP_QUEUE: u16 = 64;

pub fn run() -> ExitCode {
    let exit = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
        // Nearly every command needs a worker, which loads while the arguments are read. If this start fails, the
        // first job tries again and reports why.
        let worker = runtime.block_on(async { Worker::start().ok() });
        let exit = match Options::from_command_line() {
            Ok(options) => dispatch(options, worker, &runtime),
            Err(message) => Ok(output::complain(&message, Exit::WrongUsage)),
        };
        // A read of standard input may still be blocked, and must not hold up the exit.
        runtime.shutdown_background();
        exit
    });
    let exit = match exit {
        Ok(exit) => exit,
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Success,
        Err(error) => output::complain(&error.to_string(), Exit::Failure),
    };
    ExitCode::from(exit as u8)
}

fn dispatch(mut options: Options, mut worker: Option<Worker>, runtime: &Runtime) -> io::Result<Exit> {
    for (name, path) in &options.calculation.table_files {
        match file::read(path, options.limits.max_request_bytes) {
            Ok(text) => options.calculation.tables.push((name.clone(), text)),
            Err(outcome) => return output::show(&outcome, "", options.calculation.json),
        }
    }
    let task = match (options.command.take(), options.expression.take()) {
        (None, Some(expression)) => Task::Calculate(expression),
        (Some(Command::Simplify { expression }), _) => Task::Simplify(expression),
        (Some(Command::Derivative { expression, variable }), _) => Task::Derivative { expression, variable },
        (Some(Command::Run { file }), _) => match batch(&file, &options.limits) {
            Ok(task) => task,
            Err(outcome) => return output::show(&outcome, "", options.calculation.json),
        },
        (Some(Command::Python { file }), _) => match file::read(&file, options.limits.max_request_bytes) {
            Ok(code) => Task::Python(code),
            Err(outcome) => return output::show(&outcome, "", options.calculation.json),
        },
        (Some(Command::Plot(plot)), _) => {
            let outcome = runtime.block_on(Worker::run(&mut worker, &job(plot.task(), &options)));
            return plot.show(&outcome, options.calculation.json);
        }
        (Some(Command::Help { topic }), _) => return help(Some(&topic.join(" ")), options.calculation.json),
        (Some(Command::Config { client }), _) => return config::print(client),
        (Some(Command::Completions { shell }), _) => return completions(shell),
        (Some(Command::Serve(serve_options)), _) => {
            return runtime.block_on(serve(serve_options, options, worker, Vec::new()));
        }
        (None, None) if io::stdin().is_terminal() => {
            // The prompt starts its own, for the session.
            drop(worker);
            return prompt::run(options, runtime);
        }
        (None, None) => match piped::look(options.limits.max_request_bytes) {
            // With no flags to read, this takes the defaults and the environment.
            Piped::Protocol(start) => {
                return runtime.block_on(serve(ServeOptions::parse_from(["abacist"]), options, worker, start));
            }
            Piped::Calculation(start) => match file::read_piped(&start, options.limits.max_request_bytes) {
                Ok(text) => Task::Calculate(text.trim_end().to_owned()),
                Err(outcome) => return output::show(&outcome, "", options.calculation.json),
            },
        },
    };
    let job = job(task, &options);
    let outcome = runtime.block_on(Worker::run(&mut worker, &job));
    if let (Task::Python(_), Outcome::Answer(answer), false) = (&job.task, &outcome, options.calculation.json) {
        return output::show_answer(&answer.result, answer);
    }
    let source = match &job.task {
        Task::Calculate(text) | Task::Evaluate(text) | Task::Simplify(text) => text,
        Task::Derivative { expression, .. } | Task::Plot { expression, .. } => expression,
        Task::Batch(_) | Task::Python(_) => "",
    };
    output::show(&outcome, source, options.calculation.json)
}

/// The command line has the server's limits, but prints its answers whole.
fn job(task: Task, options: &Options) -> Job {
    let mut job = Job::new(task, options.calculation.choices(), &options.limits);
    job.settings.limits.answer_chars = None;
    job.tables.clone_from(&options.calculation.tables);
    job
}

fn batch(path: &Path, limits: &LimitOptions) -> Result<Task, Box<Outcome>> {
    let text = file::read(path, limits.max_request_bytes)?;
    let statements = abacist_core::statements(&[text], &limits.for_calculator());
    statements.map(Task::Batch).map_err(|error| Outcome::Failed(error.to_string().into()).into())
}

fn help(topic: Option<&str>, json: bool) -> io::Result<Exit> {
    match abacist_core::help(topic) {
        Ok(page) if json => output::print(serde_json::to_string(&Reply::help(page).structured)?),
        Ok(page) => output::print(page.trim_end()),
        Err(error) => output::show(&Outcome::Failed(error.to_string().into()), "", json),
    }
}

fn completions(shell: clap_complete::Shell) -> io::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), env!("CARGO_PKG_NAME"), &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}

async fn serve(
    options: ServeOptions,
    Options { calculation, limits, .. }: Options,
    worker: Option<Worker>,
    already_read: Vec<u8>,
) -> io::Result<Exit> {
    if calculation.json || !calculation.tables.is_empty() || calculation.choices() != Choices::default() {
        let message =
            "--precision, --var, --table, --seed and --json need something to calculate, and mean nothing to a server";
        return Ok(output::complain(message, Exit::WrongUsage));
    }
    let endpoint = match options.http.endpoint() {
        Ok(endpoint) => endpoint,
        Err(message) => return Ok(output::complain(&message, Exit::WrongUsage)),
    };
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let workers = options.max_workers.unwrap_or_else(|| cores().clamp(4, 8));
    let tools = if options.tools.is_empty() { &Tool::ALL[..] } else { &options.tools };
    let drain = limits.longest_call() + Duration::from_secs(20);
    let queue = options.max_queue.or(endpoint.is_some().then_some(HTTP_QUEUE));
    let server = Server::new(Pool::start(worker, workers, queue.map(usize::from)), tools, limits);
    match endpoint {
        Some(endpoint) => crate::http::serve(server, endpoint, workers + 1, drain).await?,
        None => mcp::stdio::serve(server, already_read).await?,
    }
    Ok(Exit::Success)
}
