//! Takes Discord markdown and forum tags off a line.

const TAGS: [&str; 16] = [
    "b", "i", "u", "size", "color", "font", "center", "left", "right", "quote", "code", "spoiler",
    "list", "*", "url", "hr",
];

/// The line as it would be seen, and whether part of it was struck out and so dropped.
pub fn plain(line: &str) -> (String, bool) {
    let fence_language = line.trim().strip_prefix("```").filter(|rest| is_language(rest));
    if fence_language.is_some() {
        return (String::new(), false);
    }
    let pieces: Vec<&str> = line.split("~~").collect();
    let struck = pieces.len() > 1 && pieces.len() % 2 == 1 && !line.contains("~~~");
    let kept = if struck { pieces.into_iter().step_by(2).collect() } else { line.to_owned() };
    // Two bars are a spoiler, unless single bars show that they are a table's empty cell.
    let unspoiled = kept.replace("||", "");
    let kept = if unspoiled.contains('|') { kept } else { unspoiled };
    (without_bullet(&without_emphasis(&without_tags(&kept))).to_owned(), struck)
}

fn is_language(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_lowercase())
}

fn without_tags(line: &str) -> String {
    // Discord colours text in an `ansi` code block with a terminal's codes.
    let mut coloured = line.split("\u{1B}[");
    let start = coloured.next().unwrap_or_default();
    let after_codes = coloured.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    let line: String = [start].into_iter().chain(after_codes).collect();
    let mut pieces = line.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = |inside: &str| {
            let name = inside.trim_start_matches('/').split('=').next().unwrap_or_default();
            TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
        };
        match piece.split_once(']') {
            Some((inside, after)) if is_tag(inside) => plain.push_str(after),
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}

fn without_emphasis(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    let mut plain = String::with_capacity(line.len());
    let mut escaped = false;
    for (at, &c) in characters.iter().enumerate() {
        let beside = |step: isize| characters.get(at.wrapping_add_signed(step)).copied();
        let between = |test: fn(char) -> bool, reach: isize| {
            beside(-reach).is_some_and(test) && beside(reach).is_some_and(test)
        };
        let is_digit = |c: char| c.is_ascii_digit();
        let keep = match c {
            _ if escaped => true,
            '\\' => !beside(1).is_some_and(|next| next.is_ascii_punctuation()),
            '*' => between(is_digit, 1) || (between(|c| c == ' ', 1) && between(is_digit, 2)),
            '_' => between(char::is_alphanumeric, 1),
            '`' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => {
                false
            }
            _ => true,
        };
        escaped = c == '\\' && !keep;
        // A web page's no-break spaces are only spaces, except where they group a number's digits.
        let shown = if c == '\u{A0}' && !between(is_digit, 1) { ' ' } else { c };
        plain.extend(keep.then_some(shown));
    }
    plain
}

/// Quote, heading and list marks. Leading tabs stay, since they are a spreadsheet's empty cells.
fn without_bullet(line: &str) -> &str {
    let mut rest = line;
    loop {
        let start = rest.trim_start_matches(' ');
        let marked = start.strip_prefix("-#").unwrap_or(start.trim_start_matches(['#', '>']));
        let bullet = start.strip_prefix(['-', '–', '•', '◦', '▪']);
        rest = match bullet.and_then(|after| after.strip_prefix([' ', '\t'])) {
            Some(after) => after,
            None if marked.len() < start.len() && marked.starts_with(' ') => marked,
            None => return start,
        };
    }
}
