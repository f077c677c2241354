//! Text in the letters that the handheld's font has.

/// `text` in Latin-1, with every other letter spelt by its nearest Latin ones.
pub fn latin(text: &str) -> String {
    let mut spelt = String::new();
    for letter in text.chars() {
        match letter {
            ' '..='~' | '¡'..='ÿ' => spelt.push(letter),
            _ if letter.is_whitespace() => spelt.push(' '),
            _ if letter.is_control() => {}
            _ => spelt.push_str(deunicode::deunicode_char(letter).unwrap_or("?")),
        }
    }
    spelt.split_whitespace().collect::<Vec<_>>().join(" ")
}
