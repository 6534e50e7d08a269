//! From files to a claim, in either version.

use std::io::BufRead;

use anyhow::{Result, bail};

use super::format::Claim;
use super::input::{Input, Version};
use super::version_1;
use super::version_2::Parts;

/// Takes the files of one proof, in any order.
#[derive(Default)]
pub enum Verifier {
    #[default]
    Empty,
    Whole(Claim),
    InParts(Box<Parts>),
}

/// Returns the claim if the input proves it. It may hold several parts, one after another.
pub fn verify(input: impl BufRead) -> Result<Claim> {
    Verifier::default().add(input)?.finish()
}

impl Verifier {
    pub fn add(mut self, bytes: impl BufRead) -> Result<Verifier> {
        let mut input = Input { bytes, offset: 0 };
        let mut version = input.first_line()?;
        loop {
            self = match (self, version) {
                (Verifier::Empty, Version::One) => return version_1::check(input.bytes).map(Verifier::Whole),
                (Verifier::Empty, Version::Two) => Verifier::InParts(Box::new(Parts::first(&mut input)?)),
                (Verifier::InParts(mut parts), Version::Two) => {
                    parts.add(&mut input).map(|()| Verifier::InParts(parts))?
                }
                _ => bail!("a proof of version 1 has no parts: verify it alone"),
            };
            if input.is_at_end()? {
                return Ok(self);
            }
            let Ok(next) = input.first_line() else {
                bail!("the file is damaged: it goes on after the proof's end")
            };
            version = next;
        }
    }

    pub fn finish(self) -> Result<Claim> {
        match self {
            Verifier::Empty => bail!("no proof was given"),
            Verifier::Whole(claim) => Ok(claim),
            Verifier::InParts(parts) => parts.finish(),
        }
    }
}
