//! The entries of classes and modules, and the arguments that a native function is given.

use std::fmt;

use abacist_math::context::{Error, Fault, Result};

use super::{Class, Keyword, Runtime};
use crate::parameter::{Parameter, ParameterKind};
use crate::value::Value;

pub type Body = fn(&Runtime<'_>, &Arguments<'_>) -> Result<Value>;

pub struct Member {
    /// Its name and any others, with spaces between them.
    pub names: &'static str,
    pub kind: MemberKind,
}

pub enum MemberKind {
    /// In a class it is a method, whose first parameter is the value that it was read from.
    Function(Native),
    /// A function of a class that is given no such value, as `dict.fromkeys`.
    Static(Native),
    Attribute(fn(&Runtime<'_>, &Value) -> Result<Value>),
    Constant(fn(&Runtime<'_>) -> Result<Value>),
    Class(&'static Class),
    Module(&'static Module),
}

/// A function that is written in Rust. Its body supplies the defaults of its optional parameters.
pub struct Native {
    parameters: &'static [Parameter],
    required: usize,
    positional: usize,
    is_variadic: bool,
    takes_any_keyword: bool,
    shortcut: Option<Shortcut>,
    body: Body,
}

/// A built-in that loops call so often that the interpreter does its plain cases itself.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Len,
    Abs,
    Min,
    Max,
    Ord,
    /// Of a dict.
    Get,
    /// Of a list.
    Append,
}

pub struct Module {
    pub name: &'static str,
    pub members: &'static [&'static [Member]],
    /// For the names that no table lists, such as those that the notation's functions answer to.
    pub fallback: Option<fn(&str) -> Option<Value>>,
}

/// The arguments of a native function, which fit its parameters. Indexing gives `None` for one that is left out.
pub struct Arguments<'a> {
    pub positional: &'a [Value],
    pub keywords: &'a [Keyword],
    member: &'static Member,
    native: &'static Native,
    absent: Value,
}

impl Native {
    const fn new(parameters: &'static [Parameter], body: Body) -> Self {
        let (mut required, mut positional) = (0, 0);
        while positional < parameters.len()
            && !matches!(parameters[positional].kind, ParameterKind::Rest | ParameterKind::KeywordMark)
        {
            required += matches!(parameters[positional].kind, ParameterKind::Required) as usize;
            positional += 1;
        }
        let is_variadic = positional < parameters.len() && matches!(parameters[positional].kind, ParameterKind::Rest);
        Self { parameters, required, positional, is_variadic, takes_any_keyword: false, shortcut: None, body }
    }
}

impl Member {
    pub const fn function(names: &'static str, parameters: &'static [Parameter], body: Body) -> Self {
        Self { names, kind: MemberKind::Function(Native::new(parameters, body)) }
    }

    /// A function that takes any keyword beside its parameters, as `**kwargs` does.
    pub const fn open_function(names: &'static str, parameters: &'static [Parameter], body: Body) -> Self {
        Self { names, kind: MemberKind::Function(Native { takes_any_keyword: true, ..Native::new(parameters, body) }) }
    }

    pub const fn with_shortcut(mut self, shortcut: Shortcut) -> Self {
        if let MemberKind::Function(native) = &mut self.kind {
            native.shortcut = Some(shortcut);
        }
        self
    }

    #[inline]
    pub fn shortcut(&self) -> Option<Shortcut> {
        if let MemberKind::Function(native) = &self.kind { native.shortcut } else { None }
    }

    pub const fn static_function(names: &'static str, parameters: &'static [Parameter], body: Body) -> Self {
        Self { names, kind: MemberKind::Static(Native::new(parameters, body)) }
    }

    pub const fn attribute(names: &'static str, read: fn(&Runtime<'_>, &Value) -> Result<Value>) -> Self {
        Self { names, kind: MemberKind::Attribute(read) }
    }

    pub const fn constant(names: &'static str, value: fn(&Runtime<'_>) -> Result<Value>) -> Self {
        Self { names, kind: MemberKind::Constant(value) }
    }

    pub const fn class(names: &'static str, class: &'static Class) -> Self {
        Self { names, kind: MemberKind::Class(class) }
    }

    pub const fn module(names: &'static str, module: &'static Module) -> Self {
        Self { names, kind: MemberKind::Module(module) }
    }

    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or(self.names)
    }

    pub fn as_class(&self) -> Option<&'static Class> {
        if let MemberKind::Class(class) = self.kind { Some(class) } else { None }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.names.split(' ').any(|known| known == name)
    }

    #[inline]
    pub fn call(&'static self, runtime: &Runtime<'_>, positional: &[Value], keywords: &[Keyword]) -> Result<Value> {
        let (MemberKind::Function(native) | MemberKind::Static(native)) = &self.kind else {
            return Err(Error::of_type(format!("{} is not callable", self.name())));
        };
        let arguments = Arguments { positional, keywords, member: self, native, absent: Value::None };
        let fits = positional.len() >= native.required && (native.is_variadic || positional.len() <= native.positional);
        if !fits || !keywords.is_empty() {
            arguments.check()?;
        }
        (native.body)(runtime, &arguments)
    }
}

impl Module {
    pub const fn new(name: &'static str, members: &'static [&'static [Member]]) -> Self {
        Self { name, members, fallback: None }
    }

    pub fn member(&self, name: &str) -> Option<&'static Member> {
        self.members.iter().copied().flatten().find(|member| member.is_named(name))
    }

    /// The module of this name inside it, which a function may share its name with.
    pub fn submodule(&self, name: &str) -> Option<&'static Self> {
        let mut named = self.members.iter().copied().flatten().filter(|member| member.is_named(name));
        named.find_map(|member| if let MemberKind::Module(inner) = member.kind { Some(inner) } else { None })
    }

    pub fn has(&self, name: &str) -> bool {
        self.member(name).is_some() || self.fallback.is_some_and(|fallback| fallback(name).is_some())
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.members.iter().copied().flatten().flat_map(|member| member.names.split(' '))
    }
}

impl<'a> Arguments<'a> {
    pub fn name(&self) -> &'static str {
        self.member.name()
    }

    /// The argument of a parameter, by the place of that in the declaration, even if it is `None`.
    #[inline]
    pub fn given(&self, index: usize) -> Option<&'a Value> {
        if index < self.native.positional.min(self.positional.len()) {
            return self.positional.get(index);
        }
        let names = self.native.parameters.get(index)?.names;
        self.keywords.iter().find(|(keyword, _)| names.contains(&keyword.as_str())).map(|(_, value)| value)
    }

    /// The argument of a parameter, unless it is left out or `None`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&'a Value> {
        self.given(index).filter(|value| !matches!(value, Value::None))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let answers = |parameter: &Parameter| parameter.kind != ParameterKind::Rest && parameter.names.contains(&name);
        self.native.parameters.iter().position(answers)
    }

    /// Like `get`, by the name of the parameter. It is `None` too where the function declares no such parameter.
    #[inline]
    pub fn named(&self, name: &str) -> Option<&'a Value> {
        if self.keywords.is_empty() && self.positional.len().min(self.native.positional) == 0 {
            return None;
        }
        self.get(self.index_of(name)?)
    }

    /// The arguments of the parameter that takes any number.
    #[inline]
    pub fn rest(&self) -> &'a [Value] {
        self.positional.get(self.native.positional..).unwrap_or_default()
    }

    /// An argument too many may be one that the library's own function takes, so no program may catch that error.
    #[cold]
    fn check(&self) -> Result<()> {
        let (native, name, count) = (self.native, self.name(), self.positional.len());
        let lacking = |fault: String| {
            let names: Vec<_> = native.parameters.iter().map(Parameter::name).collect();
            let error = Error::of(Fault::Lacking("TypeError"), format!("{name}() {fault}"));
            Err(error.hint(format!("here it is {name}({})", names.join(", "))))
        };
        if count > native.positional && !native.is_variadic {
            return lacking(format!("takes at most {} arguments ({count} given)", native.positional));
        }
        for (keyword, _) in self.keywords.iter().filter(|_| !native.takes_any_keyword) {
            match self.index_of(keyword) {
                None => return lacking(format!("got an unexpected keyword argument '{keyword}'")),
                Some(index) if index < count.min(native.positional) => {
                    return Err(Error::of_type(format!("{name}() got multiple values for argument '{keyword}'")));
                }
                Some(_) => {}
            }
        }
        let mut parameters = native.parameters.iter().enumerate();
        match parameters
            .find(|(index, parameter)| parameter.kind == ParameterKind::Required && self.given(*index).is_none())
        {
            Some((_, missing)) => {
                Err(Error::of_type(format!("{name}() missing required argument '{}'", missing.name())))
            }
            None => Ok(()),
        }
    }
}

impl std::ops::Index<usize> for Arguments<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, index: usize) -> &Value {
        self.given(index).unwrap_or(&self.absent)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}
