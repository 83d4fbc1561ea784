//! Reading a move as people write it, in contest text and PDN alike.

use smallvec::SmallVec;

use super::Move;
use super::moves::MAX_PATH;
use crate::input::Scanner;

/// How white space may stand inside a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Around any separator, within the line.
    OneLine,
    /// As in PDN, where a move may wrap, and a stray dash may stand between two moves.
    Flowing,
}

/// The commonest spelling, two squares of one or two digits and then white space, read without a
/// branch on the number of digits. Returns the squares and the length of the text.
#[inline(always)]
pub(super) fn plain_move(window: &[u8; 8]) -> Option<([u32; 2], usize)> {
    #[inline(always)]
    fn number(bytes: u64) -> (u32, u32, bool) {
        let (first, second) =
            (u32::from(bytes as u8).wrapping_sub(48), u32::from((bytes >> 8) as u8).wrapping_sub(48));
        let is_long = u32::from(second < 10);
        (
            first.wrapping_add(is_long.wrapping_mul(first.wrapping_mul(9).wrapping_add(second))),
            1 + is_long,
            first < 10,
        )
    }
    let bytes = u64::from_le_bytes(*window);
    let (from, from_digits, has_from) = number(bytes);
    let bytes = bytes >> (8 * from_digits);
    let (to, to_digits, has_to) = number(bytes >> 8);
    let after = bytes >> (8 + 8 * to_digits);
    let (separator, blank, next) = (bytes as u8, after as u8, (after >> 8) as u8);
    let is_joined = (separator == b'-') | (separator == b'x');
    let is_over = ((blank == b' ') | (blank == b'\n')) & next.is_ascii_digit();
    (has_from & has_to & is_joined & is_over).then_some(([from, to], (from_digits + 1 + to_digits) as usize))
}

impl Move {
    #[inline(always)]
    pub(super) fn between([from, to]: [u32; 2]) -> Move {
        Move(SmallVec::from_buf_and_len([from, to, 0, 0], 2))
    }
}

/// The offset after the separator at `offset`, and whether it is a capture's.
#[inline]
pub(super) fn separator_at(scanner: &Scanner<'_>, offset: usize) -> Option<(usize, bool)> {
    match scanner.byte_at(offset)? {
        b'-' => Some((offset + 1, false)),
        b'x' | b'X' | b':' => Some((offset + 1, true)),
        0x80.. => match scanner.char_at(offset)? {
            dash @ ('\u{2010}'..='\u{2015}' | '\u{2212}') => Some((offset + dash.len_utf8(), false)),
            '×' => Some((offset + '×'.len_utf8(), true)),
            _ => None,
        },
        _ => None,
    }
}

/// Reads the numbers at the cursor for as long as separators join them. `None`, with the cursor
/// unmoved, unless there are two. A number past `u32` saturates, and a path stops growing one square
/// past the limit; the caller checks both.
pub(super) fn read_move(scanner: &mut Scanner<'_>, spacing: Spacing) -> Option<Move> {
    let is_flowing = spacing == Spacing::Flowing;
    let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
    let (first, mut end) = scanner.digits_at(scanner.offset())?;
    let mut path = SmallVec::new();
    path.push(narrow(first));
    let mut has_spaced_dashes = false;
    loop {
        let before = scanner.after_blanks(end, is_flowing);
        let Some((after, is_capture)) = separator_at(scanner, before) else { break };
        let start = scanner.after_blanks(after, is_flowing);
        let Some((number, number_end)) = scanner.digits_at(start) else { break };
        if is_flowing && (before > end || start > after) {
            has_spaced_dashes |= path.len() == 1;
            let is_move_number = scanner.byte_at(number_end) == Some(b'.');
            if is_move_number || (before > end && !is_capture && !has_spaced_dashes) {
                break;
            }
        }
        if path.len() <= MAX_PATH {
            path.push(narrow(number));
        }
        end = number_end;
    }
    (path.len() > 1).then(|| {
        scanner.seek(end);
        Move(path)
    })
}
