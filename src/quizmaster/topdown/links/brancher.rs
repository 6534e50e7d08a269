//! Searching a node depth first.
//!
//! A node holds the mazes that have its forced links and only allowed ones. If the allowed links have no alternating
//! path, none of them has a path. If the forced ones have, none is much longer than that. Otherwise the node splits on
//! a link of an allowed path.

use super::deciders::{FANS, LAYOUTS};
use super::kernel::{Blocks, FloodForced, Force, Forced, Link, Links, Refute, RouteSearch};
use super::task::{Brancher, DepthFirst, LinkNode, Task, TaskResult, WINDOWS};
use crate::machine::Direction;
use crate::proof::format::link_record as record;
use crate::quizmaster::findings::Findings;

/// Without a near path, fans and ever wider windows take turns: before each window, the fans up to this number.
const FANS_BEFORE: [usize; WINDOWS.len() - 1] = [3, 7, FANS.len()];

/// What is known of a node's allowed links.
enum Reachability {
    /// Its unforced links are listed.
    Path,
    NoPath(usize, Direction),
    Undecided,
}

impl Brancher {
    pub fn search(&mut self, node: LinkNode, task: Task) -> TaskResult {
        let forced = self.kernel.run(FloodForced(&node.forced, Blocks::MAX));
        let mut depth_first = DepthFirst {
            tools: self,
            task,
            findings: Findings::default(),
            lanes: Vec::new(),
        };
        depth_first.settle(&forced, node.allowed, (node.allowed - node.forced).count());
        TaskResult {
            bound: depth_first.task.bound,
            findings: depth_first.findings,
            lanes: depth_first.lanes,
            records: self.records.take(),
        }
    }

    /// Lists the unforced links of a path with the fewest, if the window has one.
    fn finds_path(&mut self, forced: &Forced, allowed: &Links, tiles: usize) -> bool {
        let found = self
            .kernel
            .run(RouteSearch::cheapest(forced, allowed, tiles, &mut self.trail));
        if found {
            let links = self.trail.steps.iter().map(|step| step.link);
            self.unforced.clear();
            self.unforced.extend(links.filter(|&link| !forced.links.contains(link)));
        }
        found
    }

    fn reachability(&mut self, forced: &Forced, allowed: &Links) -> Reachability {
        if self.finds_path(forced, allowed, WINDOWS[0]) {
            return Reachability::Path;
        }
        let mut direction = Direction::Forward;
        for (fan, layout) in LAYOUTS.iter().enumerate() {
            match self.kernel.run(Refute(allowed, layout)) {
                Ok(smaller) => return Reachability::NoPath(fan, smaller),
                Err(smaller) => direction = smaller,
            }
        }
        let mut first_fan = LAYOUTS.len();
        for (end, &tiles) in FANS_BEFORE.into_iter().zip(&WINDOWS[1..]) {
            if let Some(fan) = self.flooder.first_to_refute(allowed, first_fan..end, direction) {
                return Reachability::NoPath(fan, direction);
            }
            first_fan = end;
            if self.finds_path(forced, allowed, tiles) {
                return Reachability::Path;
            }
        }
        Reachability::Undecided
    }

    /// Adds allowed links to the forced ones until no fan settles them, and returns the last. There is none if the
    /// forced ones are unsettled themselves.
    #[cold]
    pub(super) fn link_that_unsettles(&mut self, forced: &Links, allowed: &Links) -> Option<Link> {
        let (mut links, mut last, open) = (*forced, None, *allowed - *forced);
        let mut open = open.iter();
        while self
            .flooder
            .first_to_refute(&links, 0..FANS.len(), Direction::Forward)
            .is_some()
        {
            last = open.next();
            links.insert(last?);
        }
        last
    }

    /// The place among `outcomes`, from `first` on, of forcing this link.
    fn outcome(&mut self, first: usize, forced: &Forced, link: Link) -> usize {
        let known = self.tried[first..].iter().position(|&tried| tried == link);
        known.map(|place| first + place).unwrap_or_else(|| {
            self.tried.push(link);
            self.outcomes.push(self.kernel.run(Force(forced, link)));
            self.tried.len() - 1
        })
    }

    /// Chooses among the unforced links of the path: one that gives the forced links a path, or else the one that
    /// leaves fewest open. Returns its place among `outcomes` and, unless it gives a path, what stays allowed once
    /// the completing links are dropped.
    fn choose(&mut self, first: usize, forced: &Forced, allowed: &Links) -> (usize, Option<(Links, u32)>) {
        let mut best = (0, (Links::default(), u32::MAX));
        for candidate in 0..self.unforced.len() {
            let place = self.outcome(first, forced, self.unforced[candidate]);
            let with = &self.outcomes[place];
            if with.has_near_path() || self.unforced.iter().all(|&link| with.links.contains(link)) {
                return (place, None);
            }
            let rest = self.narrow(allowed, &with.completing, &with.links);
            if rest.1 < best.1.1 {
                best = (place, rest);
            }
        }
        (best.0, Some(best.1))
    }
}

impl DepthFirst<'_> {
    /// Settles a node whose forced links have no near path. The children with a link are settled by recursion, and
    /// those without it by the loop: they share their forced links, and so what forcing one more gives.
    fn settle(&mut self, forced: &Forced, mut allowed: Links, mut open: u32) {
        let first = self.tools.tried.len();
        let symmetries = &self.tools.symmetries;
        // Within lanes, symmetric nodes are too rare to repay the test.
        let candidates = self.task.open_in_lane.map_or(0, |_| symmetries.all());
        let fixing_forced = symmetries.fixing(candidates, &forced.links);
        while self.enter_node() {
            if self.task.open_in_lane.is_some_and(|most| open <= most) {
                self.tools.records.plain(record::LANE);
                let forced = forced.links;
                self.lanes.push(LinkNode { forced, allowed });
                break;
            }
            let (place, rest) = match self.tools.reachability(forced, &allowed) {
                Reachability::NoPath(fan, direction) => {
                    self.tools.records.fan_leaf(fan, direction);
                    break;
                }
                Reachability::Path if self.tools.unforced.is_empty() => {
                    self.settle_short(forced, allowed);
                    break;
                }
                Reachability::Path => self.tools.choose(first, forced, &allowed),
                Reachability::Undecided => {
                    let Some(link) = self.tools.link_that_unsettles(&forced.links, &allowed) else {
                        let ports = forced.links.iter().map(|link| self.tools.space.index(link.port()));
                        self.findings.holdouts.push(self.tools.space.maze(ports));
                        break;
                    };
                    let place = self.tools.outcome(first, forced, link);
                    let with = &self.tools.outcomes[place];
                    (place, Some(self.tools.narrow(&allowed, &with.completing, &with.links)))
                }
            };
            let (link, with) = (self.tools.tried[place], self.tools.outcomes[place]);
            let fixing = self.tools.symmetries.fixing(fixing_forced, &allowed);
            self.tools.records.split(link, fixing);
            match rest {
                Some(rest) => {
                    let (allowed, open) = self.drop_completing(&with, &allowed, rest);
                    self.settle(&with, allowed, open);
                }
                None if self.enter_node() => self.settle_short(&with, allowed),
                None => {}
            }
            let orbit = self.tools.symmetries.orbit(fixing, link);
            (allowed, open) = self.tools.narrow(&allowed, &orbit, &forced.links);
        }
        self.tools.tried.truncate(first);
        self.tools.outcomes.truncate(first);
    }
}
