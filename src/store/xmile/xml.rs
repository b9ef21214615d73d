//! XML as a tree, in which all text stays text.

use std::fmt::{self, Display};

use quick_xml::escape::{escape, partial_escape};

use super::names::is_unwritable;

#[derive(Debug, Default)]
pub struct Tag {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    text: String,
    children: Vec<Tag>,
}

pub fn tag(name: &'static str) -> Tag {
    Tag {
        name,
        ..Tag::default()
    }
}

fn writable(text: impl Display) -> String {
    text.to_string()
        .replace(|it| it != '\n' && is_unwritable(it), " ")
}

impl Tag {
    pub fn with(mut self, attribute: &'static str, value: impl Display) -> Tag {
        self.attributes.push((attribute, writable(value)));
        self
    }

    pub fn with_any(self, attribute: &'static str, value: Option<impl Display>) -> Tag {
        value
            .into_iter()
            .fold(self, |tag, value| tag.with(attribute, value))
    }

    pub fn text(mut self, text: impl Display) -> Tag {
        self.text = writable(text);
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Tag>) -> Tag {
        self.children.extend(children);
        self
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let (name, indent) = (self.name, "\t".repeat(depth));
        write!(f, "{indent}<{name}")?;
        for (attribute, value) in &self.attributes {
            write!(f, " {attribute}=\"{}\"", escape(value))?;
        }
        if !self.text.is_empty() {
            return writeln!(f, ">{}</{name}>", partial_escape(&self.text));
        } else if self.children.is_empty() {
            return writeln!(f, "/>");
        }
        writeln!(f, ">")?;
        for child in &self.children {
            child.write(f, depth + 1)?;
        }
        writeln!(f, "{indent}</{name}>")
    }
}

impl Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
