//! The goal in one sentence.

use pocketlud_engine::{Ending, Seat};
use pocketlud_formats::guide::Measure;
use pocketlud_geometry::Area;

use super::Pupil;
use super::aims::{Aim, Stake};
use super::examples::Deed;
use crate::scene::in_words;

pub const FAR_ROW: &str = "the far row";
const MAX_AIMS: usize = 3;
/// A longer sentence of the written rules is about more than the goal.
const MAX_QUOTED: usize = 320;

const OF_GOALS: [&str; 4] = ["goal", "object", "objective", "aim"];
const OF_WINNERS: [&str; 8] =
    ["win", "wins", "winner", "won", "lose", "loses", "victory", "winning"];
const OF_TIES: [&str; 3] = ["tie", "tied", "ties"];

impl Pupil<'_> {
    pub(super) fn goal(&self, written: &str) -> String {
        if self.equipment.puzzle.is_some() {
            return "To win, fill the board in so that all of the puzzle's rules hold.".into();
        }
        let ways = Vec::from_iter(self.game.seats().map(|seat| self.ways(seat)));
        let other = ways.iter().position(|way| *way != ways[0]);
        let line = |seat: Seat| format!("{}: {}.", self.scene.side_name(seat), ways[seat.index()]);
        let seats = self.game.seats().filter(|seat| [Some(0), other].contains(&Some(seat.index())));
        let goal = match other {
            None if ways[0].is_empty() => {
                return quoted(written).unwrap_or_else(|| self.as_played());
            }
            None => format!("To win, {}.", ways[0]),
            Some(_) => {
                Vec::from_iter(seats.filter(|it| !ways[it.index()].is_empty()).map(line)).join("\n")
            }
        };
        // The end rules do not say what earns points, or what the pattern or the sides are.
        let is_vague = |aim: &Aim<'_>| match aim {
            Aim::Connect(None) => self.roles(Seat::FIRST).owned(1, "").is_empty(),
            Aim::Most(Stake::Points, _) => !self.scores_pieces(),
            _ => matches!(aim, Aim::Pattern | Aim::Unknown),
        };
        match quoted(written).filter(|_| self.aims.iter().flatten().any(is_vague)) {
            Some(quoted) => format!("{goal}\n\n{quoted}"),
            None => goal,
        }
    }

    fn scores_pieces(&self) -> bool {
        let pieces = |position| Measure::Pieces.of(&self.game, position, Seat::FIRST);
        self.positions().all(|position| pieces(position) == Some(position.score(Seat::FIRST)))
    }

    fn ways(&self, seat: Seat) -> String {
        let aims = &self.aims[seat.index()];
        let is_implied = |aim: &&Aim<'_>| match aim {
            Aim::Capture(name) => aims.contains(&Aim::Mate(name)),
            Aim::Most(Stake::Seeds, _) => aims.iter().any(|other| matches!(other, Aim::Seeds(_))),
            _ => **aim == Aim::Unknown,
        };
        let phrases = aims.iter().filter(|aim| !is_implied(aim)).take(MAX_AIMS);
        Vec::from_iter(phrases.map(|aim| self.phrase(aim, seat))).join(", or ")
    }

    fn phrase(&self, aim: &Aim<'_>, seat: Seat) -> String {
        let noun = |name: &str| in_words(name).to_lowercase();
        let line =
            |size: &Option<i32>| size.map_or("a line".into(), |size| format!("a line of {size}"));
        let foes =
            self.game.seats().filter(|&it| it != seat).map(|it| self.army(it) as i32).sum::<i32>();
        let takes = self.examples.best.keys().any(|key| key.0 == Deed::Capture);
        match aim {
            Aim::Mate(king) => {
                format!("checkmate the enemy {}: attack it so that it cannot escape", noun(king))
            }
            Aim::Line(size) => format!("make {} of your pieces", line(size)),
            Aim::ForceLine(size) => format!("force the opponent to make {}", line(size)),
            Aim::Connect(Some(sides)) => format!("join {sides} sides of the board with one chain"),
            Aim::Connect(None) => "join your sides of the board with one chain".into(),
            Aim::Loop => "close a loop of your pieces".into(),
            Aim::Group => "bring all your pieces together in one group".into(),
            Aim::Pattern => "make the winning pattern".into(),
            Aim::Reach(None, sites) => format!("bring a piece to {}", self.place(sites)),
            Aim::Reach(Some(name), sites) => {
                format!("bring your {} to {}", noun(name), self.place(sites))
            }
            Aim::Fill(None, sites) => format!("bring all your pieces to {}", self.place(sites)),
            Aim::Fill(Some(count), sites) => {
                format!("bring {count} of your pieces to {}", self.place(sites))
            }
            Aim::Shed(0) if self.has_track() && self.army(seat) == 1 => {
                "be the first along the track and off the board".into()
            }
            Aim::Shed(0) if self.has_track() => {
                "be the first to bring all your pieces along the track and off the board".into()
            }
            Aim::Shed(0) => "have no piece left".into(),
            Aim::Shed(left) => format!("have only {left} of your pieces left"),
            Aim::Capture(name) => format!("capture the enemy {}", noun(name)),
            Aim::Reduce(0) => "capture all enemy pieces".into(),
            Aim::Reduce(left) if self.game.players() == 2 && foes > *left + 1 => {
                format!("capture {} enemy pieces", foes - left)
            }
            Aim::Reduce(left) if self.game.players() == 2 && foes == *left + 1 => {
                "capture an enemy piece".into()
            }
            Aim::Reduce(left) => format!("capture all but {left} of the enemy pieces"),
            Aim::Score(points) => format!("be the first to score {points}"),
            Aim::Seeds(seeds) => format!("capture {seeds} seeds"),
            Aim::Ruin(1) => "capture all the seeds, over several rounds".into(),
            Aim::Ruin(seeds) => {
                format!("capture seeds until a round leaves the opponent fewer than {seeds}")
            }
            Aim::Starve => "capture until the opponent's pits are empty".into(),
            Aim::Most(stake, is_misere) => {
                let most = if *is_misere { "fewest" } else { "most" };
                match stake {
                    Stake::Points if self.scores_pieces() => {
                        format!("have the {most} pieces at the end")
                    }
                    Stake::Points => format!("have the {most} points at the end"),
                    Stake::Pieces => format!("have the {most} pieces on the board at the end"),
                    Stake::Seeds => format!("capture the {most} seeds"),
                    Stake::Claims => format!("have the {most} seeds in the pits that you have won"),
                    Stake::Territory => "surround more ground than the opponent".into(),
                    Stake::PiecesOn(sites) => {
                        format!("bring the {most} pieces to {}", self.place(sites))
                    }
                }
            }
            Aim::Block if self.game.players() > 2 => "leave the others without a move".into(),
            Aim::Block if takes && self.aims.iter().all(|aims| aims == &[Aim::Block]) => {
                "leave the opponent without a move, by captures or by blocking".into()
            }
            Aim::Block => "leave the opponent without a move".into(),
            Aim::BeBlocked => "have no move left yourself".into(),
            Aim::Endure(moves) => format!("hold out for {moves} moves"),
            Aim::Unknown => String::new(),
        }
    }

    pub(super) fn place(&self, sites: &[usize]) -> &'static str {
        let is = |area: Area| {
            let own = self.equipment.geometry().region(area);
            own.iter().all(|site| sites.contains(site))
                && sites.iter().all(|site| own.contains(site))
        };
        let names = [
            (Area::Top, FAR_ROW),
            (Area::Bottom, FAR_ROW),
            (Area::Corners, "a corner"),
            (Area::Outer, "the edge"),
            (Area::Centre, "the centre"),
        ];
        names.into_iter().find(|&(area, _)| is(area)).map_or("the goal", |(_, name)| name)
    }

    /// How the beginners' games were won.
    fn as_played(&self) -> String {
        let endings = &self.examples.endings;
        let commonest =
            endings.iter().max_by_key(|&ending| endings.iter().filter(|&it| it == ending).count());
        let way = match commonest {
            Some(Ending::Line) => "makes a line",
            Some(Ending::Connection) => "makes a connection",
            Some(Ending::Checkmate) => "gives checkmate",
            Some(Ending::Score) => "has the better score",
            Some(Ending::Reach) => "reaches the goal",
            _ => return "See the demonstration for how a game ends.".into(),
        };
        format!("The side that {way} wins.")
    }
}

/// What the written rules say of winning: the first sentence that names the goal, and the last two
/// that say who wins.
fn quoted(written: &str) -> Option<String> {
    let has = |sentence: &str, wanted: &[&str]| {
        let mut words = sentence.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| wanted.contains(&word.to_lowercase().as_str()))
    };
    let sentences =
        written.split_inclusive(". ").map(|it| it.trim_start_matches(['\'', ' ']).trim_end());
    let sentences = sentences.filter(|it| it.len() <= MAX_QUOTED && !has(it, &OF_TIES));
    let goal = sentences.clone().find(|it| has(it, &OF_GOALS));
    let winners = Vec::from_iter(sentences.clone().filter(|it| has(it, &OF_WINNERS)));
    let (mut chosen, mut room) = (Vec::new(), MAX_QUOTED);
    for sentence in goal.into_iter().chain(winners.into_iter().rev().take(2)) {
        if sentence.len() <= room && !chosen.contains(&sentence) {
            room -= sentence.len();
            chosen.push(sentence);
        }
    }
    Some(Vec::from_iter(sentences.filter(|it| chosen.contains(it))).join(" "))
        .filter(|it| !it.is_empty())
}
