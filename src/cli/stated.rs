//! Comparing the verdict that a text states with the one that is found.

use super::answer::Answer;
use super::note;
use super::number::abridged;
use crate::machine::{Length, Logarithm};
use crate::maze::{PrintedLogarithm, Scanner, Stated};
use crate::solver::verdict::Verdict;

/// Both verdicts in words, unless they agree.
pub fn difference(stated: &Stated, answer: &Answer) -> Option<String> {
    let found = match &answer.verdict {
        Verdict::Path(Length::Exact(length)) => Stated::Length(length.to_string()),
        Verdict::Path(Length::Vast(logarithm)) => printed(logarithm).map_or(Stated::Undecided, Stated::Vast),
        Verdict::NoPath(_) => Stated::NoPath,
        Verdict::Undecided { .. } => Stated::Undecided,
    };
    let agree = match (stated, &found) {
        (Stated::Vast(_), _) | (_, Stated::Vast(_)) => {
            (logarithm(stated).zip(logarithm(&found))).is_some_and(|(stated, found)| stated.is_near(found))
        }
        _ => *stated == found,
    };
    let (stated, found) = (!agree).then(|| (in_words(stated), in_words(&found)))?;
    let unseen = if stated == found {
        ", with other digits between"
    } else {
        ""
    };
    Some(format!("states `{stated}`, but the verdict is `{found}`{unseen}"))
}

/// A result that contradicts the answer was perhaps not pasted as it was printed.
pub fn warn_if_contradicted(stated: Option<&Stated>, answer: &Answer) {
    let is_comparable = |stated: &&Stated| match (stated, &answer.verdict) {
        (Stated::Undecided, _) => false,
        (Stated::Length(digits), &Verdict::Undecided { depth, .. }) => digits.parse().is_ok_and(|n: u64| n <= depth),
        (_, verdict) => !matches!(verdict, Verdict::Undecided { .. }),
    };
    if let Some(difference) = stated
        .filter(is_comparable)
        .and_then(|stated| difference(stated, answer))
    {
        note!("warning: the text {difference}; check that its maze was copied whole and unchanged");
    }
}

fn printed(logarithm: &Logarithm) -> Option<PrintedLogarithm> {
    PrintedLogarithm::read(Scanner::new(&logarithm.to_string()))
}

fn logarithm(verdict: &Stated) -> Option<PrintedLogarithm> {
    /// More than tell in six digits of a logarithm.
    const LEADING_DIGITS: usize = 20;
    match verdict {
        Stated::Vast(logarithm) => Some(*logarithm),
        Stated::Length(digits) => {
            let (leading, rest) = digits.split_at(digits.len().min(LEADING_DIGITS));
            printed(&(Logarithm::of(&10u8.into()) * &rest.len().into() + &Logarithm::of(&leading.parse().ok()?)))
        }
        Stated::NoPath | Stated::Undecided => None,
    }
}

fn in_words(verdict: &Stated) -> String {
    match verdict {
        Stated::Length(digits) => format!("length {}", abridged(digits)),
        Stated::Vast(logarithm) => format!("length about 10^({logarithm})"),
        Stated::NoPath => "no path".to_owned(),
        Stated::Undecided => "undecided".to_owned(),
    }
}
