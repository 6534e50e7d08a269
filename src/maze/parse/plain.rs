//! The many ways in which people type one character.

/// The plain form of a character: lower-case ASCII where there is one, `\n` for a line end, a space for a blank.
pub fn plain(c: char) -> char {
    match c {
        ' '..='~' => c.to_ascii_lowercase(),
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        '、' | '､' => ',',
        // What Japanese input methods and word processors make of a hyphen.
        'ー' | '−' | '‐' | '‑' | '–' | '—' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
