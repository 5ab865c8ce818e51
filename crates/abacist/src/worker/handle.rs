//! A worker process as its parent sees it: the hard deadline, and what its death means.

use std::io;
use std::path::PathBuf;
use std::pin::pin;
use std::process::Stdio;
use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::task::yield_now;
use tokio::time::timeout;

use super::protocol::{self, End, Event, Header, OUT_OF_MEMORY};
use crate::job::{Job, Task};
use crate::limits::TIME_LIMIT_SETTING;
use crate::outcome::{Batch, Outcome};

/// How long the calculator has, past the time limit, to stop itself and say where it was.
const GRACE: Duration = Duration::from_millis(150);

/// Most jobs end within this, and waking a sleeping processor takes as long as one of them.
const STAY_AWAKE: Duration = Duration::from_micros(150);

/// A process keeps freed memory, so a worker that has once held this much is not kept.
const RETIRE_AT_BYTES: usize = 32 << 20;

/// A batch may return as much as this many of the longest answers. The server holds several copies.
const ANSWERS_IN_A_BATCH: usize = 256;

/// Dropping it kills the process.
pub struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The system closes it however this process ends, and then the worker leaves.
    _lifeline: io::PipeWriter,
}

/// Why a worker was lost in the middle of a job.
enum Loss {
    Died,
    Panicked { place: String },
    Deadline(Duration),
    LongReply { bytes: usize },
}

impl Worker {
    pub fn start() -> io::Result<Self> {
        let mut command = Command::new(executable()?);
        command.arg(super::FLAG).env_remove(crate::http::TOKEN_VARIABLE);
        let (watched, lifeline) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(watched).kill_on_drop(true);
        // Ctrl-C is for the parent, which may want to let calls finish.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW
        let mut process = command.spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { process, input, output: BufReader::new(output), _lifeline: lifeline })
    }

    /// Runs `job` on the worker in `slot`, or on a new one. Afterwards `slot` holds a worker only if it
    /// is fit for another job. Dropping the future stops the work.
    pub async fn run(slot: &mut Option<Self>, job: &Job) -> Outcome {
        let mut worker = match Self::engage(slot.take(), job).await {
            Ok(worker) => worker,
            Err(error) => return Outcome::Unavailable(format!("cannot start a worker process: {error}")),
        };
        let statements = match &job.task {
            Task::Batch(statements) => statements.clone(),
            _ => Vec::new(),
        };
        let mut batch = Batch::new(statements, job.settings.seed);
        match worker.collect(job, &mut batch).await {
            Ok((end, peak)) => {
                *slot = (job.in_session || peak < RETIRE_AT_BYTES).then_some(worker);
                match end {
                    End::Single { result, overdue } => Outcome::single(result, overdue),
                    End::Plot { answer, picture } => Outcome::plot(answer, picture),
                    End::Batch => Outcome::Batch(batch),
                    End::BadVariable(error) => Outcome::BadArgument(format!("variables: {error}")),
                }
            }
            Err(loss) => {
                let cause = worker.explain(loss, job).await;
                if !matches!(job.task, Task::Batch(_)) {
                    return Outcome::Failed(cause.into());
                }
                batch.cut_short(&cause);
                Outcome::Batch(batch)
            }
        }
    }

    /// Hands the job over, to a new worker if there is no idle one or it has died meanwhile.
    async fn engage(idle: Option<Self>, job: &Job) -> io::Result<Self> {
        let frame = protocol::encode(job)?;
        if let Some(mut worker) = idle {
            match worker.hand(&frame, job).await {
                Ok(()) => return Ok(worker),
                // A new worker would not know the session's variables.
                Err(error) if job.in_session => return Err(error),
                Err(_) => {}
            }
        }
        let mut worker = Self::start()?;
        worker.hand(&frame, job).await?;
        Ok(worker)
    }

    async fn hand(&mut self, frame: &[u8], job: &Job) -> io::Result<()> {
        timeout(job.settings.limits.time + GRACE, self.input.write_all(frame)).await??;
        self.input.flush().await
    }

    /// Reads events into `batch` until the job ends or its time is up.
    async fn collect(&mut self, job: &Job, batch: &mut Batch) -> Result<(End, usize), Loss> {
        let most = job
            .settings
            .limits
            .answer_chars
            .map_or(usize::MAX, |chars| chars.max(20_000).saturating_mul(ANSWERS_IN_A_BATCH));
        let (mut received, mut started, mut limit) = (0, Instant::now(), job.settings.limits.time);
        loop {
            let left = limit.saturating_add(GRACE).saturating_sub(started.elapsed());
            let body = timeout(left, awake(started, self.read_message())).await.map_err(|_| Loss::Deadline(limit))?;
            let body = body.map_err(|_| Loss::Died)?;
            received += body.len();
            match protocol::decode(&body).map_err(|_| Loss::Died)? {
                Event::Done { end, peak } => return Ok((end, peak)),
                Event::Panicked(place) => return Err(Loss::Panicked { place }),
                _ if received > most => return Err(Loss::LongReply { bytes: most }),
                Event::Variables(variables) => batch.set_variables(variables),
                Event::Program => {
                    (started, limit) = (Instant::now(), job.settings.limits.program_time.unwrap_or(limit))
                }
                Event::Line { line, overdue } => batch.push(line, overdue),
            }
        }
    }

    async fn read_message(&mut self) -> io::Result<Vec<u8>> {
        let mut header = Header::default();
        self.output.read_exact(&mut header).await?;
        let mut body = protocol::buffer_for(header);
        self.output.read_exact(&mut body).await?;
        Ok(body)
    }

    /// Ends the process and says what happened to the job.
    async fn explain(mut self, loss: Loss, job: &Job) -> String {
        match loss {
            Loss::Deadline(limit) => format!(
                "the calculation went past the time limit of {} ms ({TIME_LIMIT_SETTING}) and was stopped",
                limit.as_millis()
            ),
            Loss::LongReply { bytes } => {
                format!("the answers of this batch went past the limit of {bytes} bytes; return fewer long values")
            }
            Loss::Panicked { place } => format!("internal error: the calculator panicked at {place}; please report it"),
            Loss::Died => {
                // With its input closed, a worker that is still there leaves.
                drop(self.input);
                match timeout(Duration::from_secs(1), self.process.wait()).await {
                    Ok(Ok(status)) if status.code() == Some(OUT_OF_MEMORY) => format!(
                        "the calculation went past the memory limit of {} MiB (CALC_MAX_MEMORY_MIB) and was stopped",
                        job.memory_mib
                    ),
                    Ok(Ok(status)) => format!("the worker process died during the calculation ({status})"),
                    _ => "the worker process died during the calculation".to_owned(),
                }
            }
        }
    }
}

/// Awaits `work`, and keeps the thread from sleeping until `STAY_AWAKE` after the start. Other tasks run meanwhile.
async fn awake<T>(started: Instant, work: impl Future<Output = T>) -> T {
    // On one processor the worker would have to wait for this.
    static HAS_SPARE_PROCESSOR: LazyLock<bool> =
        LazyLock::new(|| available_parallelism().is_ok_and(|count| count.get() > 1));
    let mut work = pin!(work);
    while *HAS_SPARE_PROCESSOR && started.elapsed() < STAY_AWAKE {
        tokio::select! {
            biased;
            outcome = &mut work => return outcome,
            () = yield_now() => {}
        }
    }
    work.await
}

fn executable() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    // After an upgrade has replaced the file, Linux still has the running program here.
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}
