//! `--html`: the viewer as one self-contained file with a result loaded.

use std::borrow::Borrow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::answer::Answer;
use super::output_file::OutputFile;
use super::run_json;
use super::stretches::Stretches;
use crate::explanation::{Explanation, folded_in_pieces};
use crate::machine::{Machine, Path, Stretch};
use crate::solver::leap::Route;

/// The largest folded path worth writing into a page. Given only the length, the page solves the maze itself.
const MAX_STRETCHES: usize = 20_000;
/// The states that are written, times the digits of the length.
const MAX_SIZE: usize = 10_000_000;

/// Made by `build.rs`.
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/viewer.html"));
const RESULT_TAG: &str = r#"<script id="result" type="application/json">"#;

/// The field `stretches` of a page's result.
#[derive(Serialize)]
pub struct Body<'a> {
    stretches: Option<Folded<'a>>,
}

struct Folded<'a>(&'a Machine, Path);

impl<'a> Body<'a> {
    pub fn of(solved: Option<(&'a Machine, &Route)>) -> Body<'a> {
        Body {
            stretches: solved.and_then(|(machine, route)| Folded::of(machine, route.stretches())),
        }
    }
}

impl<'a> Folded<'a> {
    /// None if it does not fit a page, which shows long before all of it is worked out.
    fn of<'b>(machine: &'a Machine, stretches: impl Iterator<Item = Stretch<'b>>) -> Option<Folded<'a>> {
        let (mut path, mut count) = (Path::default(), 0);
        for piece in folded_in_pieces(machine.moves(), stretches) {
            count += piece.stretches().filter(Stretch::is_loop).count();
            path.extend(piece.stretches());
            (count <= MAX_STRETCHES).then_some(())?;
        }
        fits_a_page(&path).then_some(Folded(machine, path))
    }
}

fn fits_a_page(path: &Path) -> bool {
    let states: usize = path.stretches().map(|stretch| stretch.lap.len() + 1).sum();
    path.stretches().count() <= MAX_STRETCHES && states.saturating_mul(path.length().to_string().len()) <= MAX_SIZE
}

impl Serialize for Folded<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stretches(self.0, || std::iter::once(self.1.clone())).serialize(serializer)
    }
}

/// The explanation is asked for only if the path does not fit the page. Given the path, the page finds the rules itself.
pub fn write_answer<'a, E: Borrow<Explanation<'a>>>(
    page: &OutputFile,
    answer: &'a Answer,
    explain: impl FnOnce(&Machine, &'a Route) -> Option<E>,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct WithRun<'a, R> {
        #[serde(flatten)]
        body: Body<'a>,
        run: Option<R>,
    }
    let body = Body::of(answer.exact_route());
    let route = answer.route().filter(|_| body.stretches.is_none());
    let explained = route.and_then(|(machine, route)| Some((machine, explain(machine, route)?)));
    let run = explained
        .as_ref()
        .map(|(machine, explanation)| run_json::rules_of_run(machine, explanation.borrow()));
    page.replace(|out| write_page(out, |out| answer.write_json(out, WithRun { body, run })))
}

/// Writes the viewer around the JSON object that `write_json` produces.
pub fn write_page(out: &mut dyn Write, write_json: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (before, after) = PAGE
        .split_once(RESULT_TAG)
        .expect("index.html has a place for the result");
    out.write_all(before.as_bytes())?;
    out.write_all(RESULT_TAG.as_bytes())?;
    write_json(&mut InScript(out))?;
    out.write_all(after.as_bytes())
}

/// Spells `<` as an escape. JSON has it only inside strings, and without it nothing can end a script element.
struct InScript<'a>(&'a mut dyn Write);

impl Write for InScript<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, piece) in bytes.split(|&byte| byte == b'<').enumerate() {
            if index > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Natural;

    fn page(json: &str) -> String {
        let mut out = Vec::new();
        write_page(&mut out, |out| out.write_all(json.as_bytes())).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn markup_in_the_result_stays_inside_it() {
        let result = serde_json::json!({ "maze": "</script><!--<script>alert(1)</SCRIPT>" });
        let page = page(&result.to_string());
        let (embedded, _) = page.split_once(RESULT_TAG).unwrap().1.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(embedded).unwrap(), result);
    }

    #[test]
    fn a_path_of_too_many_stretches_or_digits_is_left_out() {
        let loops = |count, times: Natural| {
            let mut path = Path::default();
            path.extend((0..count).map(|_| Stretch {
                lap: &[0],
                times: times.clone(),
            }));
            path
        };
        assert!(fits_a_page(&loops(MAX_STRETCHES, 2u8.into())));
        assert!(!fits_a_page(&loops(MAX_STRETCHES + 1, 2u8.into())));
        assert!(!fits_a_page(&loops(2000, Natural::from(10u8).pow(3000))));
    }

    #[test]
    fn the_page_refers_to_no_other_file() {
        let page = page("{}");
        assert!(!page.contains(" src=\""));
        assert!(page.split(" href=\"").skip(1).all(|target| target.starts_with("data:")));
    }
}
