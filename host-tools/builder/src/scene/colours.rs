//! Colours, and their names.

use pocketlud_language::Node;

/// Red, green and blue.
pub type Rgb = [u8; 3];

pub const fn hex(code: u32) -> Rgb {
    [(code >> 16) as u8, (code >> 8) as u8, code as u8]
}

pub const WHITE: Rgb = hex(0xF8_F4_E8);
pub const BLACK: Rgb = hex(0x20_22_28);
pub const RED: Rgb = hex(0xD8_38_38);
pub const BLUE: Rgb = hex(0x30_68_D8);
pub const GREY: Rgb = hex(0x90_94_98);
pub const WOOD: Rgb = hex(0xDC_B8_80);
pub const DARK_WOOD: Rgb = hex(0xA8_78_4C);
pub const WALNUT: Rgb = hex(0x60_40_28);
pub const TRAY: Rgb = hex(0x88_74_58);

/// The colours that sides are named after. Seats take them in this order.
pub const NAMED: [(&str, Rgb); 16] = [
    ("White", WHITE),
    ("Black", BLACK),
    ("Red", RED),
    ("Blue", BLUE),
    ("Green", hex(0x28_88_48)),
    ("Yellow", hex(0xF8_D8_40)),
    ("Purple", hex(0x88_48_B8)),
    ("Orange", hex(0xF0_88_28)),
    ("Pink", hex(0xF8_A0_C0)),
    ("Cyan", hex(0x58_D0_E0)),
    ("Brown", hex(0x80_50_28)),
    ("Grey", GREY),
    ("Cream", hex(0xF0_E0_B0)),
    ("Burgundy", hex(0x80_18_38)),
    ("Gold", hex(0xD8_A8_30)),
    ("Tan", WOOD),
];

const SYNONYMS: [(&str, &str); 8] = [
    ("Dark", "Black"),
    ("Gray", "Grey"),
    ("Silver", "Grey"),
    ("GunMetal", "Black"),
    ("Turquoise", "Cyan"),
    ("Magenta", "Purple"),
    ("HumanLight", "Tan"),
    ("HumanDark", "Brown"),
];

const SHADES: [(&str, Rgb, f64); 4] = [
    ("VeryLight", WHITE, 0.75),
    ("Light", WHITE, 0.45),
    ("VeryDark", BLACK, 0.8),
    ("Dark", BLACK, 0.45),
];

/// The colour of a `(colour ...)`, unless it is invisible or unknown.
pub fn read(node: &Node) -> Option<Rgb> {
    match node.children() {
        _ if node.head() != Some("colour") => None,
        [name] if name.word().is_some() => named(name.word()?),
        [code] => Some(hex(u32::from_str_radix(code.string()?.strip_prefix('#')?, 16).ok()?)),
        [red, green, blue, rest @ ..] => {
            let channel = |node: &Node| u8::try_from(node.integer()?).ok();
            let is_visible = rest.first().is_none_or(|alpha| channel(alpha) >= Some(64));
            Some([channel(red)?, channel(green)?, channel(blue)?]).filter(|_| is_visible)
        }
        _ => None,
    }
}

fn named(name: &str) -> Option<Rgb> {
    let name = SYNONYMS.iter().find(|(other, _)| *other == name).map_or(name, |(_, own)| own);
    if let Some(&(_, colour)) = NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
        return Some(colour);
    }
    let shaded = |&(prefix, towards, amount): &(&str, _, _)| {
        Some(mix(named(name.strip_prefix(prefix)?)?, towards, amount))
    };
    SHADES.iter().find_map(shaded)
}

/// The plain name that is nearest to `colour`.
pub fn name_of(colour: Rgb) -> &'static str {
    NAMED[..12]
        .iter()
        .min_by_key(|(_, named)| distance(colour, *named))
        .map_or("", |(name, _)| name)
}

pub fn mix(from: Rgb, to: Rgb, amount: f64) -> Rgb {
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - amount) + f64::from(to[channel]) * amount).round() as u8
    })
}

pub fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

pub fn lightness([red, green, blue]: Rgb) -> f64 {
    (0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue)) / 255.0
}

/// `colour`, softened until pieces of every colour in `sides`, and the cursor, stand out on it.
pub fn as_ground(colour: Rgb, sides: &[Rgb]) -> Rgb {
    let steps = (3..=10).map(|step| mix(colour, hex(0xA8_98_80), f64::from(step) / 12.0));
    let shows = |&ground: &Rgb| {
        lightness(ground) > 0.28 && sides.iter().all(|&side| distance(ground, side) >= 125)
    };
    steps.into_iter().find(shows).unwrap_or(WOOD)
}
