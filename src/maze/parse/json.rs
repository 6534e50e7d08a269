//! A result as `--json` prints it.

use serde::Deserialize;
use serde_json::Value;

use super::error::ParseError;
use super::scanner::Scanner;
use super::sections;
use super::stated::{Reading, Stated};

#[derive(Deserialize)]
struct Fields {
    maze: Option<String>,
    nterm: Option<Value>,
    verdict: Option<Value>,
    length: Option<Value>,
    log10: Option<Value>,
}

/// A line that only starts like ours counts too, so that one cut off is refused.
pub fn is_ours(line: Scanner) -> bool {
    let has_our_fields = |fields: Fields| fields.maze.is_some() && fields.nterm.is_some();
    line.rest().starts_with(r#"{"maze":""#)
        || line.rest().starts_with('{') && serde_json::from_str(line.line().rest()).is_ok_and(has_our_fields)
}

/// Reads the object that comes next, and moves past it.
pub fn read(text: &mut Scanner) -> Result<Reading, ParseError> {
    let mut objects = serde_json::Deserializer::from_str(text.rest()).into_iter::<Fields>();
    let fields = objects.next().transpose().map_err(|error| {
        text.error(format!(
            "expected the output of `--json`; in the object that starts here: {error}"
        ))
    })?;
    let stated = fields.as_ref().and_then(Fields::stated);
    let Some(maze) = fields.and_then(|fields| fields.maze) else {
        return Err(text.error("this object holds no maze; expected the output of `--json`, with a `maze` field"));
    };
    let maze =
        sections::read(Scanner::new(&maze)).map_err(|error| text.error(format!("within the `maze` field, {error}")))?;
    text.skip_bytes(objects.byte_offset());
    if text.eat(" {") {
        return Err(text.second("maze"));
    }
    Ok(Reading { maze, stated })
}

impl Fields {
    fn stated(&self) -> Option<Stated> {
        match (&self.length, &self.log10, self.verdict.as_ref().and_then(Value::as_str)) {
            (Some(Value::Number(length)), ..) => Some(Stated::Length(length.as_u64()?.to_string())),
            (Some(Value::String(length)), ..) => Stated::length(Scanner::new(length)),
            (_, Some(Value::String(log10)), _) => Stated::vast(Scanner::new(log10)),
            (.., Some("no-path")) => Some(Stated::NoPath),
            (.., Some("undecided")) => Some(Stated::Undecided),
            _ => None,
        }
    }
}
