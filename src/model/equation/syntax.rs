//! An equation as it was written, and writing one back.

use std::fmt;

const KEYWORDS: [&str; 7] = ["IF", "THEN", "ELSE", "AND", "OR", "NOT", "MOD"];

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(f64),
    Name(Word),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// The condition, and then the two outcomes.
    If(Box<[Expr; 3]>),
    /// Of a function or a graph.
    Call(Word, Vec<Expr>),
    /// A graph written in place, which only Vensim has.
    Points(Vec<[f64; 2]>),
}

/// A name, with no quotation marks and with spaces for underscores.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    pub text: String,
    /// The byte of the equation at which it begins.
    pub at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

/// What is wrong with an equation, and what to do.
#[derive(Debug, Clone, PartialEq)]
pub struct Mistake {
    /// The byte of the equation at which it is.
    pub at: usize,
    pub message: String,
}

impl Mistake {
    pub fn new(at: usize, message: impl Into<String>) -> Mistake {
        Mistake {
            at,
            message: message.into(),
        }
    }

    /// Counted in characters, from 1.
    pub fn column(&self, equation: &str) -> usize {
        let before = equation.char_indices().take_while(|&(at, _)| at < self.at);
        before.count() + 1
    }
}

impl Word {
    pub fn new(text: &str) -> Word {
        Word {
            text: text.to_owned(),
            at: 0,
        }
    }
}

const PREFIX_BINDING: u8 = 7;

impl Operator {
    /// How it is written, and how tightly it binds.
    pub fn spelling(self) -> (&'static str, u8) {
        match self {
            Operator::Or => ("OR", 1),
            Operator::And => ("AND", 2),
            Operator::Equal => ("=", 3),
            Operator::Unequal => ("<>", 3),
            Operator::Less => ("<", 4),
            Operator::AtMost => ("<=", 4),
            Operator::Greater => (">", 4),
            Operator::AtLeast => (">=", 4),
            Operator::Add => ("+", 5),
            Operator::Subtract => ("-", 5),
            Operator::Multiply => ("*", 6),
            Operator::Divide => ("/", 6),
            Operator::Modulo => ("MOD", 6),
            Operator::Power => ("^", 8),
        }
    }
}

impl Expr {
    pub fn name(text: &str) -> Expr {
        Expr::Name(Word::new(text))
    }

    pub fn call(function: &str, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::Call(Word::new(function), arguments.into())
    }

    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new([left, right]))
    }

    /// Its operands or arguments.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Expr::Number(_) | Expr::Name(_) | Expr::Points(_) => &[],
            Expr::Negate(only) | Expr::Not(only) => std::slice::from_ref(only),
            Expr::Binary(_, parts) => &parts[..],
            Expr::If(parts) => &parts[..],
            Expr::Call(_, parts) => parts,
        }
    }

    /// The same, with each of its operands or arguments changed.
    pub fn with_parts(&self, mut change: impl FnMut(&Expr) -> Expr) -> Expr {
        match self {
            Expr::Number(_) | Expr::Name(_) | Expr::Points(_) => self.clone(),
            Expr::Negate(only) => Expr::Negate(Box::new(change(only))),
            Expr::Not(only) => Expr::Not(Box::new(change(only))),
            Expr::Binary(operator, parts) => {
                Expr::Binary(*operator, Box::new(parts.each_ref().map(change)))
            }
            Expr::If(parts) => Expr::If(Box::new(parts.each_ref().map(change))),
            Expr::Call(name, parts) => Expr::Call(name.clone(), parts.iter().map(change).collect()),
        }
    }

    /// The names in it, looking only into the `parts` of each expression.
    pub fn names(&self, parts: fn(&Expr) -> &[Expr]) -> Vec<&Word> {
        let (mut names, mut unvisited) = (Vec::new(), vec![self]);
        while let Some(expr) = unvisited.pop() {
            match expr {
                Expr::Name(name) => names.push(name),
                _ => unvisited.extend(parts(expr)),
            }
        }
        names
    }

    fn binding(&self) -> u8 {
        match self {
            Expr::If(_) => 0,
            Expr::Binary(operator, _) => operator.spelling().1,
            Expr::Negate(_) | Expr::Not(_) => PREFIX_BINDING,
            Expr::Number(value) if value.is_sign_negative() => PREFIX_BINDING,
            _ => u8::MAX,
        }
    }
}

/// In brackets, unless it binds more tightly than this.
struct Operand<'a>(&'a Expr, u8);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Operand(expr, outer) = self;
        if expr.binding() > *outer {
            expr.fmt(f)
        } else {
            write!(f, "({expr})")
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_plain_name(&self.text) {
            f.write_str(&self.text)
        } else {
            let escaped = self.text.replace('\\', "\\\\").replace('"', "\\\"");
            write!(f, "\"{escaped}\"")
        }
    }
}

/// As `parse` reads it in the XMILE dialect.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expr::Number(value) if *value == 0.0 || (1e-6..1e15).contains(&value.abs()) => {
                write!(f, "{value}")
            }
            Expr::Number(value) => write!(f, "{value:e}"),
            Expr::Name(word) => word.fmt(f),
            Expr::Negate(only) => write!(f, "-{}", Operand(only, PREFIX_BINDING)),
            Expr::Not(only) => write!(f, "NOT {}", Operand(only, PREFIX_BINDING)),
            Expr::Binary(operator, parts) => {
                let ([left, right], (symbol, binding)) = (&**parts, operator.spelling());
                // Tools disagree on a^b^c, so neither side of a power is left to the rule.
                let left = Operand(left, binding - u8::from(*operator != Operator::Power));
                write!(f, "{left} {symbol} {}", Operand(right, binding))
            }
            Expr::If(parts) => {
                let [condition, yes, no] = &**parts;
                let (condition, yes) = (Operand(condition, 0), Operand(yes, 0));
                write!(f, "IF {condition} THEN {yes} ELSE {no}")
            }
            Expr::Call(function, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(Expr::to_string).collect();
                write!(f, "{function}({})", arguments.join(", "))
            }
            Expr::Points(points) => {
                let points: Vec<_> = points.iter().map(|[x, y]| format!("({x}, {y})")).collect();
                write!(f, "({})", points.join(", "))
            }
        }
    }
}

pub fn begins_a_word(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

pub fn is_in_a_word(letter: char) -> bool {
    let is_an_accent = unicode_normalization::char::is_combining_mark(letter);
    letter.is_alphanumeric() || is_an_accent || "_$'’".contains(letter)
}

pub fn is_a_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|each| each.eq_ignore_ascii_case(word))
}

/// Whether it can be written with no quotation marks.
fn is_plain_name(name: &str) -> bool {
    let is_a_word = |word: &str| word.chars().all(is_in_a_word) && !is_a_keyword(word);
    name.starts_with(begins_a_word) && name.split(' ').all(is_a_word)
}
