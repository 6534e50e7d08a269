//! What `search --anneal` finds from nothing in a given time: the median of seeds 1 to 3, and the most memory.
//! Then how long `search --towers` takes to reach each record.
//!
//! The whole table takes 20 minutes. `ANNEAL_SECONDS=5 ANNEAL_NTERMS=3,4,13` makes it shorter.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use dashu_int::UBig;

const NTERMS: &str = "4,5,6,7,8,9,10,11,12,13,14,15,16";
/// For each nterm, the logarithm of its record, rounded down.
const TOWERS: [(&str, &str); 4] = [("13", "8.0e6"), ("14", "1.07e14"), ("15", "1.30e17"), ("16", "2.52e32")];
/// Longer lengths are shown by their first digits.
const MOST_DIGITS: usize = 20;

fn setting(name: &str, default: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| default.to_owned())
}

/// The length that one hunt finds, and its peak memory in megabytes.
fn hunt(nterm: &str, seed: &str, seconds: &str) -> (UBig, f64) {
    let command = format!("search {nterm} --anneal {seed} --time-limit {seconds} --length-only --json");
    let (stdout, megabytes) =
        support::stdout_and_megabytes(&Vec::from_iter(command.split(' '))).expect("GNU time is installed");
    let result: serde_json::Value = serde_json::from_slice(&stdout).expect("the search prints JSON");
    // From 2⁵³ on it is a string.
    let length = result["length"].to_string().trim_matches('"').parse();
    (length.expect("the search finds a maze"), megabytes)
}

fn short(length: &UBig) -> String {
    let digits = length.to_string();
    if digits.len() <= MOST_DIGITS {
        return digits;
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
}

fn main() {
    if !support::is_measuring() {
        return;
    }
    let (seconds, nterms) = (setting("ANNEAL_SECONDS", "20"), setting("ANNEAL_NTERMS", NTERMS));
    for nterm in nterms.split(',') {
        if let Some((_, log10)) = TOWERS.iter().find(|(towering, _)| *towering == nterm) {
            let search = ["search", nterm, "--towers", "--max-len", &format!("10^({log10})")];
            println!("{}: {:.1} s", search.join(" "), support::time(&search).as_secs_f64());
            continue;
        }
        let hunts = ["1", "2", "3"].map(|seed| hunt(nterm, seed, &seconds));
        let peak = hunts.iter().map(|(_, megabytes)| *megabytes).fold(0.0, f64::max);
        let mut lengths = hunts.map(|(length, _)| length);
        let all = lengths.each_ref().map(short).join(", ");
        lengths.sort();
        println!(
            "search {nterm} --anneal 1..3 --time-limit {seconds}: median {} of {all}; at most {peak:.0} MB",
            short(&lengths[1])
        );
    }
}
