use super::*;
use crate::proof::Checksum;

/// The checksums are of the work that release `332e8b8` saves once it has made its lanes. If this fails, the scout, the
/// tree or the frozen deciders have changed, and stored shards no longer fit new ones: name a new division.
#[test]
fn the_lanes_stay_as_they_were_released() {
    for (nterm, max_ports, expected) in [
        (2, Some(8), 0x357c_c3a5_6a64_bbca),
        (3, Some(6), 0x9d29_dd6a_b6b4_6dd0),
        (3, Some(12), 0xb1b2_dfb4_6a5f_d95e),
        (4, None, 0x971e_8365_9894_75f0),
        (8, Some(9), 0x0da8_c43b_f0b1_2bed),
    ] {
        let scope = Scope {
            nterm,
            min_ports: 0,
            max_ports,
            max_len: None,
        };
        let search = PortSearch::new(scope, Shard::WHOLE, None, None);
        let ((mut ledger, mut queue), mut expander) = (search.start(), search.worker());
        while !matches!(queue[0], Unit::Slice(_)) {
            let (_, remainder) = search.run(queue.pop_front().unwrap(), &mut expander, &Cancel::default());
            queue.extend(search.absorb(&mut ledger, remainder).unwrap());
        }
        let (work, mut checksum) = (serde_json::to_vec(&(ledger, queue)).unwrap(), Checksum::EMPTY);
        work.into_iter().for_each(|byte| checksum.add(byte));
        assert_eq!(checksum.0, expected, "nterm {nterm}, {max_ports:?} ports");
    }
}
