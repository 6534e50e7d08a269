//! What `search --anneal` finds from nothing in a given time: the median of seeds 1 to 5.
//!
//! The whole table takes 40 minutes. `ANNEAL_SECONDS=5 ANNEAL_NTERMS=3,4` makes it shorter.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use dashu_int::UBig;

const NTERMS: &str = "3,4,5,6,7,8,10,16";
/// Longer lengths are shown by their first digits.
const MOST_DIGITS: usize = 20;

fn setting(name: &str, default: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| default.to_owned())
}

fn hunt<'a>(nterm: &'a str, seed: &'a str, seconds: &'a str) -> [&'a str; 8] {
    [
        "search",
        nterm,
        "--anneal",
        seed,
        "--time-limit",
        seconds,
        "--length-only",
        "--json",
    ]
}

fn length(args: &[&str]) -> UBig {
    let result: serde_json::Value = serde_json::from_str(&support::stdout(args)).expect("the search prints JSON");
    // From 2⁵³ on it is a string.
    result["length"]
        .to_string()
        .trim_matches('"')
        .parse()
        .expect("the search finds a maze")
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
    let (seconds, nterms) = (setting("ANNEAL_SECONDS", "60"), setting("ANNEAL_NTERMS", NTERMS));
    for nterm in nterms.split(',') {
        let mut lengths = ["1", "2", "3", "4", "5"].map(|seed| length(&hunt(nterm, seed, &seconds)));
        let all = lengths.each_ref().map(short).join(", ");
        lengths.sort();
        println!(
            "search {nterm} --anneal 1..5 --time-limit {seconds}: median {} of {all}",
            short(&lengths[2])
        );
    }
    let largest = hunt(nterms.rsplit(',').next().unwrap_or_default(), "1", &seconds);
    if let Some(megabytes) = support::peak_megabytes(&largest) {
        println!("{}: {megabytes:.0} MB", largest.join(" "));
    }
}
