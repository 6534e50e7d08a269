//! Small random changes to a maze's rules.

use rand::Rng;

use super::rule::{Action, GOAL, Plane, Rule, START, first_planes, named_planes, random_plane};

/// Makes one change, or now and then several.
pub fn mutate(rules: &mut Vec<Rule>, planes: Plane, rng: &mut impl Rng) {
    change(rules, planes, rng);
    while rng.random_ratio(3, 10) {
        change(rules, planes, rng);
    }
    rules.iter_mut().for_each(|rule| *rule = rule.made_legal());
}

fn change(rules: &mut Vec<Rule>, planes: Plane, rng: &mut impl Rng) {
    let fresh = Rule::random(planes, rng);
    if rules.is_empty() {
        return rules.push(fresh);
    }
    let mut pick = || rng.random_range(0..rules.len() as u32) as usize;
    let (place, other) = (pick(), pick());
    let Rule { from, to, action } = rules[place];
    match rng.random_range(0..16u8) {
        0 => rules[place] = fresh,
        1 => rules.push(fresh),
        2 => rules[place].to = fresh.to,
        3 => rules[place].from = fresh.from,
        4 => rules[place] = Rule { from, ..fresh }.with_random_action(rng),
        5 => rules[place] = Rule { to, ..fresh }.with_random_action(rng),
        6 | 7 => rules[place] = rules[place].with_random_action(rng),
        8 => (rules[place].to, rules[other].to) = (rules[other].to, to),
        9 => drop(rules.swap_remove(place)),
        10 | 11 => drop(split(rules, place, planes, rng)),
        12 => {
            // Skipping a rule frees the plane behind it, or at least shortens a loop.
            rules.swap_remove(place);
            let (gone, kept) = if rng.random() { (from, to) } else { (to, from) };
            rename(rules, |plane| if plane == gone { kept } else { plane });
        }
        13 => {
            let middle = split(rules, place, planes, rng);
            rules.push(Rule {
                from: middle,
                to: middle,
                action: Action::new(action.gives(), !action.gives()),
            });
        }
        14 => {
            // This matters only for the start and the goal, or between an E plane and an N plane.
            let one = [START, GOAL, from, from][rng.random_range(0..4u8) as usize];
            rename(rules, |plane| {
                if plane == one {
                    fresh.to
                } else if plane == fresh.to {
                    one
                } else {
                    plane
                }
            });
        }
        _ => {
            // Moves a step out of one place and into another.
            rules.swap_remove(place);
            rename(rules, |plane| if plane == from { to } else { plane });
            if other < rules.len() {
                split(rules, other, planes, rng);
            }
        }
    }
}

/// Routes a rule through another plane, a spare one if there is any, and returns that plane.
fn split(rules: &mut Vec<Rule>, place: usize, planes: Plane, rng: &mut impl Rng) -> Plane {
    let spare = first_planes(planes) & !named_planes(rules);
    let middle = random_plane(if spare == 0 { first_planes(planes) } else { spare }, rng);
    let whole = rules[place];
    let (mut first, mut second) = (Rule { to: middle, ..whole }, Rule { from: middle, ..whole });
    let redrawn = if rng.random() { &mut first } else { &mut second };
    *redrawn = redrawn.with_random_action(rng);
    rules[place] = first;
    rules.push(second);
    middle
}

fn rename(rules: &mut [Rule], name: impl Fn(Plane) -> Plane) {
    rules
        .iter_mut()
        .for_each(|rule| (rule.from, rule.to) = (name(rule.from), name(rule.to)));
}
