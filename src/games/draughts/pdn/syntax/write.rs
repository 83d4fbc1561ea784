//! Writing a game as PDN 3.0: tag lines, and move text in filled lines.

use super::moves::Spelling;
use super::numbering::MoveCounter;
use super::remarks::Remarks;
use super::tags::Tag;

const LINE_WIDTH: usize = 79;

/// Writes a tag as `[Name "value"]`, without a line break.
pub(crate) fn tag_line(tag: Tag<'_>) -> String {
    let value = match tag.value.contains(['\\', '"']) {
        true => &tag.value.replace('\\', "\\\\").replace('"', "\\\""),
        false => tag.value,
    };
    ["[", &tag.standard_name(), " \"", value, "\"]"].concat()
}

/// Appends all that follows a game's tags: the main line with its remarks, `*` and a blank line.
pub(crate) fn write_move_text(
    mut counter: MoveCounter,
    mut moves: impl ExactSizeIterator<Item = Spelling>,
    remarks: &Remarks,
    out: &mut String,
) {
    let mut lines = LineFiller { out, column: 0 };
    let mut remarks = remarks.iter().peekable();
    let (mut text, mut is_interrupted) = (String::new(), true);
    loop {
        // A stored remark may name a ply past the last move. It then goes after the last move.
        let is_last = moves.len() == 0;
        while let Some((_, remark)) = remarks.next_if(|&(ply, _)| u64::from(ply) <= counter.plies || is_last)
        {
            let is_mark = remark.trim_start_matches('(').starts_with(['!', '?']);
            text.extend([if is_mark || text.is_empty() { "" } else { " " }, remark]);
            is_interrupted |= remark.contains(['{', '(']);
        }
        lines.fill(&text);
        text.clear();
        let Some(spelling) = moves.next() else { break };
        counter.write_move(&spelling, is_interrupted, &mut text);
        is_interrupted = !spelling.is_writable();
        counter.plies += 1;
    }
    lines.fill("*");
    out.push_str("\n\n");
}

struct LineFiller<'a> {
    out: &'a mut String,
    column: usize,
}

impl LineFiller<'_> {
    /// Appends text, breaking lines only outside comments and setups, and never after a move number.
    fn fill(&mut self, text: &str) {
        let (mut closer, mut previous) = (None, ' ');
        let is_break = |character: char| {
            closer = match (closer, character) {
                (None, '{') => Some('}'),
                (None, '/') => Some('/'),
                (Some(awaited), _) if awaited == character => None,
                _ => closer,
            };
            let follows_number = std::mem::replace(&mut previous, character) == '.';
            character == ' ' && closer.is_none() && !follows_number
        };
        for word in text.split(is_break).filter(|word| !word.is_empty()) {
            if self.column > 0 {
                let fits = self.column + 1 + word.find('\n').unwrap_or(word.len()) <= LINE_WIDTH;
                self.out.push(if fits { ' ' } else { '\n' });
                self.column = if fits { self.column + 1 } else { 0 };
            }
            self.out.push_str(word);
            self.column = word.rfind('\n').map_or(self.column + word.len(), |end| word.len() - end - 1);
        }
    }
}
