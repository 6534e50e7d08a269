//! Why a maze has no path, in words.

use crate::machine::Direction;
use crate::solver::deciders::{Classes, Fan};
use crate::solver::verdict::{Argument, Certificate};

/// The argument, as a clause.
pub fn reason(certificate: &Certificate) -> String {
    let missed = match certificate.direction {
        Direction::Forward => "the goal is not among the states that the start reaches",
        Direction::Backward => "the start is not among the states that lead to the goal",
    };
    match certificate.argument {
        Argument::Finite { states } => format!("{missed}, which are finite ({states} in all)"),
        Argument::Leaps { runs } => {
            format!("{missed}: with loops leapt over, every way ends or repeats ({runs} followed)")
        }
        Argument::EndlessRepeat { pours, runs } => format!(
            "{missed}: a row of {pours} rules from wall to wall is run for ever, since each pass leads to the next, and \
             every other way ends or repeats ({runs} followed)"
        ),
        Argument::Residues(classes) => format!("residues ({}) show that {missed}", coordinates(classes)),
        Argument::LinearBounds(classes) => {
            format!("linear bounds on x and y ({}) show that {missed}", coordinates(classes))
        }
        Argument::Fan(fan) => format!("a fan of wedges and rays ({}) shows that {missed}", cells(fan)),
    }
}

fn coordinates(Classes { threshold, modulus }: Classes) -> String {
    match (threshold, modulus) {
        (1, 1) => "coordinates known only as at the wall or off it".to_owned(),
        (_, 1) => format!("coordinates exact below {threshold}"),
        _ => format!("coordinates exact below {threshold} and modulo {modulus} from there"),
    }
}

fn cells(fan: Fan) -> String {
    let (steepest, threshold) = (fan.steepest, fan.threshold);
    let forms = format!("px − qy known up to ±{threshold}, for p and q up to {steepest}");
    match fan.modulus {
        1 => forms,
        modulus => format!("{forms}, and coordinates modulo {modulus}"),
    }
}
