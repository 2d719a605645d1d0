//! Cuts a line of a card into entries. What an entry means is for the card to say.

const DIVIDERS: &str = ",;|/\t\n";

/// The entries on one line, divided by punctuation, by wide gaps or by their own numbers.
pub fn pieces(text: &str) -> Vec<&str> {
    let text = trimmed(text);
    let numbered = numbering(text, 0).0.is_some();
    let (mut pieces, mut start, mut in_brackets) = (Vec::new(), 0, false);
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        // Only where an entry could end, so that a run of spaces is looked at once.
        let at_edge = !std::mem::replace(&mut previous, c).is_whitespace() && !in_brackets;
        in_brackets = c == '(' || (in_brackets && c != ')');
        if !at_edge || !(c.is_whitespace() || DIVIDERS.contains(c)) || at < start {
            continue;
        }
        let next = text[at..].trim_start_matches(' ');
        let wide =
            text.len() - at - next.len() > 1 && (!next.starts_with('(') || next.starts_with("(ch"));
        let numbers_next = numbered
            && next.get(1..3).is_some_and(|mark| [". ", ") "].contains(&mark))
            && next.starts_with(|c: char| c.is_ascii_digit());
        let last = next.strip_prefix("and ");
        let divides = next.starts_with(|c| DIVIDERS.contains(c)) || wide || last.is_some();
        // "Chop, chop - 1" is one move, and so is "3<tab>chop - 1".
        if numbers_next || (divides && is_complete(&text[start..at])) {
            pieces.push(trimmed(&text[start..at]));
            start = text.len() - last.unwrap_or(next).len();
        }
    }
    pieces.push(trimmed(&text[start..]));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Without dividers, a full stop or a spreadsheet's quotation marks at either end.
fn trimmed(piece: &str) -> &str {
    let piece = piece.trim_matches(|c: char| c.is_whitespace() || DIVIDERS.contains(c));
    let piece = piece.trim_end_matches(['.', '"']);
    let opens_cell = piece.strip_prefix('"').filter(|rest| {
        rest.find('"').is_none_or(|at| rest[at + 1..].starts_with(|c| DIVIDERS.contains(c)))
    });
    opens_cell.unwrap_or(piece)
}

/// Whether a piece ends as an entry does.
fn is_complete(piece: &str) -> bool {
    let piece = piece.strip_suffix('"').unwrap_or(piece);
    let ends_with = |end: &str| {
        let tail = piece.len().checked_sub(end.len()).and_then(|at| piece.get(at..));
        tail.is_some_and(|tail| tail.eq_ignore_ascii_case(end))
    };
    let is_choice =
        |letter: char| ["ch ", "choice "].iter().any(|word| ends_with(&format!("{word}{letter}")));
    (piece.len() > 3 && piece.ends_with(|c: char| c.is_ascii_digit()))
        || (piece.len() > 3
            && [")", "]", "ropes", "turnbuckle", "ring", "jump"].into_iter().any(ends_with))
        || ends_with("pin")
        || piece.chars().next_back().is_some_and(is_choice)
}

/// The die faces before an entry, as in "4.", "(4)" or "1-2)", and the entry itself.
pub fn numbering(piece: &str, place: usize) -> (Option<(usize, usize)>, &str) {
    fn face(text: &str) -> Option<(usize, &str)> {
        let digit = text.chars().next()?.to_digit(10).filter(|&digit| digit > 0)?;
        Some((digit as usize, &text[1..]))
    }
    let Some((first, rest)) = face(piece.trim_start_matches(['(', '['])) else {
        return (None, piece);
    };
    let (last, rest) = rest.strip_prefix(['-', '–']).and_then(face).unwrap_or((first, rest));
    let marked = rest.trim_start_matches(' ').strip_prefix(|c| ".)]:\t,;|-–=".contains(c));
    match marked.or(rest.strip_prefix(' ').filter(|_| first == place)).map(str::trim) {
        Some(entry) if first <= last && entry.contains(char::is_alphabetic) => {
            (Some((first, last)), entry)
        }
        _ => (None, piece),
    }
}
