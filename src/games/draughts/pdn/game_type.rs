//! The tags that name a game's variant.

use crate::games::draughts::pdn::syntax::{Tags, WrittenGame};
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::rules::rulebook::{Corner, Names};
use crate::games::draughts::{Side, Variant};
use crate::text::Fault;
use crate::text::words::clipped;

/// What a GameType tag says: `20`, or in full `20,W,10,10,N2,0`.
#[derive(Clone, Copy)]
pub(super) struct GameType {
    pub(super) variant: Variant,
    pub(super) starter: Option<Side>,
    /// Whether squares have letters, and the corner of the first square as `starter` sees the board.
    notation: Option<(bool, Corner)>,
    /// Whether the tag is spelled as the standard has it, and states nothing but the variant's own board.
    is_standard: bool,
    /// The numbers of files and ranks that the tag states, if they differ from the variant's own.
    pub(super) other_size: Option<[u8; 2]>,
}

impl GameType {
    fn bare(variant: Variant) -> GameType {
        GameType { variant, starter: None, notation: None, is_standard: false, other_size: None }
    }

    /// Reads the value of a GameType tag. For a game that is not a supported variant, the error is its name.
    pub(super) fn parse(text: &str) -> Result<GameType, &'static str> {
        let mut fields = text.split(',').map(str::trim);
        let first = fields.next().unwrap_or_default();
        let Ok(number) = first.parse::<u32>() else {
            return named_variant(first)?.map(GameType::bare).ok_or("an unknown variant");
        };
        let variant =
            Variant::all().find(|variant| variant.rulebook().game_type == number).ok_or(match number {
                0 => "chess",
                1 => "Chinese chess",
                50 => "Othello",
                _ => "an unknown variant",
            })?;
        let rules = variant.rulebook();
        let [starter, files, ranks, notation, inversion] =
            [(); 5].map(|()| fields.next().unwrap_or_default());
        let size = [files.parse().unwrap_or(rules.files), ranks.parse().unwrap_or(rules.ranks)];
        let other_size = Some(size).filter(|&size| size != [rules.files, rules.ranks]);
        let starter = match starter {
            "W" | "w" => Some(Side::White),
            "B" | "b" => Some(Side::Black),
            _ => None,
        };
        // A board with the other corner played on is the mirror image of the usual one.
        let is_mirrored = inversion == if rules.plays_on_bottom_left() { "1" } else { "0" };
        let notation = match *notation.as_bytes() {
            [kind @ (b'N' | b'A' | b'S'), digit @ b'0'..=b'3'] => {
                let corner = Corner::ALL[usize::from(digit - b'0')];
                Some((kind != b'N', if is_mirrored { corner.mirrored() } else { corner }))
            }
            _ => None,
        };
        let own_notation = match rules.names {
            Names::Numbers(corner) => (false, corner),
            Names::Letters => (true, Corner::BottomLeft),
        };
        let is_own_board = starter == Some(rules.starter)
            && notation == Some(own_notation)
            && !is_mirrored
            && other_size.is_none();
        Ok(GameType { variant, starter, notation, is_standard: text == first || is_own_board, other_size })
    }

    /// Switches to the variant that has the same rules on the stated size of board, if there is one.
    pub(super) fn resized(self) -> Option<GameType> {
        const FAMILIES: [&[Variant]; 2] = [
            &[Variant::Brazilian, Variant::International, Variant::Canadian],
            &[Variant::Russian, Variant::Spantsiretti],
        ];
        let family = FAMILIES.into_iter().find(|family| family.contains(&self.variant))?;
        let has_size = |variant: &&Variant| {
            Some([variant.rulebook().files, variant.rulebook().ranks]) == self.other_size
        };
        Some(GameType { variant: *family.iter().find(has_size)?, ..self })
    }

    pub(super) fn is_standard_for(self, variant: Variant) -> bool {
        self.variant == variant && self.is_standard
    }

    /// The naming of squares that the tag states, if it states one. The tag's starting side sits at rank 1.
    pub(super) fn naming(self) -> Option<Naming> {
        let (usual, (is_lettered, corner)) = (Naming::usual(self.variant), self.notation?);
        let has_other_starter =
            self.starter.is_some_and(|starter| starter != self.variant.rulebook().starter);
        Some(match is_lettered {
            true => Naming { letters: corner, swaps_colours: has_other_starter, ..usual },
            false => Naming { numbers: if has_other_starter { corner.opposite() } else { corner }, ..usual },
        })
    }
}

/// What a game's tags say of its variant.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub(super) variant: Option<Variant>,
    /// The parsed GameType tag, unless a Variant tag names a different variant.
    pub(super) game_type: Option<GameType>,
    /// The offset of the tag that names the variant.
    pub(super) offset: usize,
}

/// Reads a game's Variant and GameType tags, or returns a fault if they name an unsupported game.
#[inline]
pub(super) fn stated(game: &WrittenGame<'_>) -> Result<Stated, Fault> {
    let (variant_tag, type_tag) = (game.tag("Variant"), game.tag("GameType"));
    let unsupported = |offset: usize, name: &str, tag: &str, value: &str| {
        Fault::new(
            offset,
            "unsupported_variant",
            format_args!("{name} ({tag} {}) is not supported", clipped(value, 30)),
        )
    };
    let mut stated = Stated::default();
    if let Some(tag) = variant_tag {
        let variant =
            named_variant(tag.value).map_err(|name| unsupported(tag.offset, name, "Variant", tag.value))?;
        stated = Stated { variant, game_type: None, offset: tag.offset };
    }
    let Some(first) = type_tag else { return Ok(stated) };
    let given = game.tags.iter().filter(|tag| tag.name == "GameType" && !tag.value.trim().is_empty());
    let is_named = stated.variant.is_some();
    for tag in given {
        match GameType::parse(tag.value) {
            parsed if is_named => {
                // The Variant tag has settled the board.
                let agreeing = parsed.ok().filter(|parsed| Some(parsed.variant) == stated.variant);
                stated.game_type = agreeing.map(|agreeing| GameType { other_size: None, ..agreeing })
            }
            Err(name) => return Err(unsupported(first.offset, name, "GameType", tag.value)),
            Ok(parsed) if stated.variant.is_some_and(|earlier| earlier != parsed.variant) => {
                return Err(unsupported(
                    first.offset,
                    "a game of two variants",
                    "a second GameType",
                    tag.value,
                ));
            }
            Ok(parsed) => {
                stated =
                    Stated { variant: Some(parsed.variant), game_type: Some(parsed), offset: first.offset }
            }
        }
    }
    Ok(stated)
}

/// Whether the tags of a game that has been read say which variant it is.
pub(crate) fn names_variant(tags: &Tags) -> bool {
    tags.value("GameType").is_some_and(|value| GameType::parse(value).is_ok())
        || tags.value("Variant").is_some_and(|value| matches!(named_variant(value), Ok(Some(_))))
}

/// The variant that a text such as `American/English` names. Such tags often hold the name of an opening, so
/// an unknown word gives `None`. A game that is known and unsupported, such as chess, is an error.
fn named_variant(text: &str) -> Result<Option<Variant>, &'static str> {
    const OTHER_GAMES: [&str; 8] =
        ["armenian", "bashni", "chess", "giveaway", "lasca", "losing", "poddavki", "suicide"];
    let lower = text.to_lowercase();
    let (mut found, mut is_checkers) = (None, false);
    for word in lower.split(|character: char| !character.is_alphabetic()).filter(|word| word.len() > 1) {
        match word {
            "american" | "checkers" => is_checkers = true,
            "draughts" | "dama" | "game" => {}
            "polish" => found = found.or(Some(Variant::International)),
            "shashki" => found = found.or(Some(Variant::Russian)),
            _ if let Some(other) = OTHER_GAMES.into_iter().find(|&other| other == word) => return Err(other),
            _ => match word.parse() {
                Ok(variant) => found = found.or(Some(variant)),
                Err(_) => return Ok(None),
            },
        }
    }
    Ok(found.or(is_checkers.then_some(Variant::English)))
}
