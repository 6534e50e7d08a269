//! Pours, halving, repeats and vast numbers against leaping that meets every wall.

use std::cell::RefCell;

use super::super::*;
use crate::machine::{Logarithm, Machine, compare};
use crate::maze::Maze;
use crate::solver::pour::Passage;
use crate::solver::samples::{self, COLLATZ_LIKE, ENDLESS};

const PLAIN_WORK: u64 = 300_000;
const POURING_WORK: u64 = 60_000;
const WATCH: &dyn Fn() -> ControlFlow<()> = &|| ControlFlow::Continue(());

/// How often each method was held to plain leaping.
#[derive(Debug, Default)]
struct Agreed {
    poured: u32,
    halved: u32,
    repeated: u32,
    vast: u32,
    tied: u32,
    endless: u32,
    stuck: u32,
}

/// It pauses often, as the whole solver makes it.
fn advanced(mut leaper: Leaper, max_work: u64) -> Option<(Answer, Leaper)> {
    let mut limits = (0..6).rev().map(|halvings| max_work >> halvings);
    let answer = limits.find_map(|work| leaper.advance(work, &|_| WATCH()).ok())?;
    Some((answer, leaper))
}

fn is_close(one: &Logarithm, other: &Logarithm) -> bool {
    let gap = if one < other { other - one } else { one - other };
    (gap * &Natural::from(10u8).pow(9)).bits() <= 1
}

fn check(maze: &Maze, direction: Direction, agreed: &mut Agreed) {
    let machine = Machine::of(maze);
    let leaper = |vast_bits| Leaper::new(machine.moves(), direction, vast_bits).unwrap();
    let Some((rounded, _)) = advanced(leaper(0), POURING_WORK) else {
        return;
    };
    let mut plain = leaper(0);
    plain.pourer.never_pour();
    let (length, plain) = match (advanced(plain, PLAIN_WORK), &rounded) {
        (Some((Answer::Length(length), plain)), Answer::Length(_)) => (length, plain),
        (None, Answer::Length(_)) => return,
        (Some((Answer::Length(_), _)), _) | (Some(_), Answer::Length(_)) => panic!("{direction:?} disagrees on {maze}"),
        (_, Answer::NoPath(proof)) => {
            let is_endless = matches!(proof.argument, Argument::EndlessRepeat { .. });
            *if is_endless {
                &mut agreed.endless
            } else {
                &mut agreed.stuck
            } += 1;
            return;
        }
    };
    if let Answer::Length(rounded) = rounded {
        assert!(rounded.exact().is_none() || rounded == length, "{direction:?}: {maze}");
        assert!(
            is_close(&rounded.logarithm(), &length.logarithm()),
            "{direction:?}: {rounded} for {maze}"
        );
        agreed.vast += u32::from(rounded.exact().is_none());
    }
    let Some((Answer::Length(poured), pouring)) = advanced(leaper(length.bits() + 8), 10 * PLAIN_WORK) else {
        panic!("{direction:?} cannot write out {maze}")
    };
    assert_eq!(poured, length, "{direction:?}: {maze}");
    let has_ties = pouring.shortest_runs.len() > pouring.newest as usize;
    let [route, expected] = [pouring, plain].map(|leaper| leaper.into_route(1, WATCH).unwrap());
    let steps: Natural = route
        .episodes
        .iter()
        .map(|episode| episode.steps.as_ref().unwrap())
        .sum();
    assert_eq!(Length::Exact(steps), length, "{direction:?}: {maze}");
    assert_eq!(
        Length::Exact(route.stretches().map(|stretch| stretch.length()).sum()),
        length,
        "{direction:?}: {maze}"
    );
    assert!(
        compare(route.stretches(), expected.stretches()).is_eq(),
        "{direction:?}: {maze}"
    );
    let has = |kind: fn(&Passage) -> bool| u32::from(route.episodes.iter().any(|episode| kind(&episode.passage)));
    let poured = has(|passage| matches!(passage, Passage::Poured(_)));
    agreed.poured += poured;
    agreed.halved += poured * u32::from(length.bits() > 400);
    agreed.tied += poured * u32::from(has_ties);
    agreed.repeated += has(|passage| matches!(passage, Passage::Repeated { .. }));
}

fn check_mutants(cases: u32, seed: u8) -> Agreed {
    let agreed = RefCell::new(Agreed::default());
    samples::check_giant_mutants(cases, seed, |maze| {
        for direction in [Direction::Forward, Direction::Backward] {
            check(maze, direction, &mut agreed.borrow_mut());
        }
    });
    agreed.into_inner()
}

#[test]
fn mutants_of_giants_get_the_very_path_of_plain_leaping() {
    let agreed = check_mutants(1000, 1);
    let Agreed {
        poured,
        halved,
        repeated,
        vast,
        tied,
        endless,
        stuck,
    } = agreed;
    println!("{agreed:?}");
    assert!(
        poured >= 200 && halved.min(repeated).min(stuck) >= 50 && vast.min(tied) >= 20 && endless >= 10,
        "{agreed:?}"
    );
}

#[test]
#[ignore = "takes most of an hour"]
fn a_million_mutants_of_giants_get_the_very_path_of_plain_leaping() {
    for seed in 100..200 {
        let agreed = check_mutants(10_000, seed);
        println!("{agreed:?}");
        assert!(agreed.poured >= 2000);
    }
}

#[test]
fn halving_agrees_with_plain_leaping_over_thousands_of_digits() {
    let machine = Machine::of(&COLLATZ_LIKE.parse().unwrap());
    let new = || Leaper::new(machine.moves(), Direction::Forward, usize::MAX).unwrap();
    let mut pouring = new();
    assert_eq!(pouring.advance(20_000, &|_| WATCH()).err(), Some(Limit::States));
    let route = pouring.into_partial_route(1, WATCH).unwrap();
    let last = route.episodes.last().unwrap();
    let steps: Natural = route
        .episodes
        .iter()
        .map(|episode| episode.steps.as_ref().unwrap())
        .sum();
    assert!(Length::from(steps.clone()).bits() > 3000, "{steps}");
    let mut plain = new();
    plain.pourer.never_pour();
    while plain.distance <= steps.clone().into() {
        assert_eq!(
            plain.advance(plain.walker.work + 1000, &|_| WATCH()).err(),
            Some(Limit::States)
        );
    }
    assert_eq!(plain.index[&last.to].1, steps);
}

#[test]
fn a_doubler_without_a_way_out_is_proved_endless() {
    let machine = Machine::of(&ENDLESS.parse().unwrap());
    let (answer, _) = advanced(
        Leaper::new(machine.moves(), Direction::Forward, 0).unwrap(),
        POURING_WORK,
    )
    .unwrap();
    assert!(matches!(
        answer,
        Answer::NoPath(Certificate {
            argument: Argument::EndlessRepeat { .. },
            ..
        })
    ));
}

#[test]
fn an_exponent_past_the_limit_on_digits_ends_the_search() {
    let machine = Machine::of(&ENDLESS.parse().unwrap());
    let mut leaper = Leaper::new(machine.moves(), Direction::Forward, 0).unwrap();
    leaper.distance = Length::Vast("1e101000".parse().unwrap());
    assert_eq!(leaper.advance(100_000, &|_| WATCH()).err(), Some(Limit::Digits));
}
