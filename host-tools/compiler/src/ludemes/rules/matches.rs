//! Matches: games that are played one after another, for points.

use pocketlud_engine::Ending;
use pocketlud_engine::format::Verdict;
use pocketlud_ir::{Action, Array, Code, Names, OFF, Op, choose, sequence, when};
use pocketlud_language::{Call, Error, Result, Term};

use super::end::rules_of;
use super::game::{GameArgs, Lowered, Style, lower_game, lower_with};
use super::linking::{self, Progress};
use crate::declaration::{Feature, ludemes};
use crate::equipment::{Equipment, player_count};
use crate::lower::{Lower, Meaning, Vocabulary, series};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Games with the same board and pieces, played in turn until an end rule applies after one.
    /// `(match "Best of Three" (players 2) (games (subgame "Three")) (end (forEach Player if:(>=
    /// (matchScore Player) 2) (result Player Win))))`
    game "(match name=string [players] games end)" [Match] needs [Match]
        as MatchArgs { name, players, games, end };
    /// The games of a match.
    /// `(games {(subgame "Portes") (subgame "Plakoto")})`
    games "(games subgames=subgame|{subgame})" as GamesArgs { subgames };
    /// A game by its name and an option, with the index of the `next` and its winner's `result`.
    /// `(subgame "Portes" next:0 result:(score Mover))`
    subgame "(subgame name=string [option=string] [game] [next:int] [result:int])"
        as SubgameArgs { span, name, game, next, result };
    /// What a player has won in the games of a match so far.
    /// `(>= (matchScore P1) 5)`
    int "(matchScore role)" => |cx, role| {
        let seat = cx.code(role)?;
        let score = Array::of_match(cx.equipment.players).at(seat);
        Ok(if cx.survey.has(Feature::Match) { score } else { OFF.into() })
    };
    /// The number of games of a match that have ended.
    /// `(= (count Trials) 3)`
    int "(count Trials)" => |_| Ok(Progress::games_played().get());
}

/// The name of a game or a match.
pub(crate) fn name_of(whole: &Call) -> &str {
    MatchArgs::of(whole).map_or_else(|| GameArgs::read(whole).name, |args| args.name)
}

/// Lowers a game, or a match as one game that starts again and again.
pub(crate) fn lower_whole(
    whole: &Call,
    vocabulary: &'static Vocabulary,
    style: Style,
) -> Result<Lowered> {
    let Some(args) = MatchArgs::of(whole) else { return lower_game(whole, vocabulary, style) };
    let listed = args.games.call().map_or(&[][..], |games| GamesArgs::read(games).subgames);
    let (mut games, mut joint_games) = (Vec::<Lowered>::new(), 0);
    for (index, call) in listed.iter().filter_map(Term::call).enumerate() {
        let subgame = SubgameArgs::read(call);
        let game = subgame.game.and_then(Term::call).filter(|game| GameArgs::of(game).is_some());
        let game = game.ok_or_else(|| Error::unsupported(call.span, "a match within a match"))?;
        let between = [subgame.next, subgame.result].into_iter().flatten().filter_map(Term::call);
        let mut needs =
            Vec::from_iter(vocabulary.needs.of(whole).into_iter().map(|it| (whole, it)));
        needs.extend(between.chain([args.end]).flat_map(|part| vocabulary.needs.within(part)));
        let names: Option<Names> = games.last().map(|earlier| earlier.program.names.clone());
        let lowered = lower_with(game, needs, vocabulary, style, |cx| {
            joint_games += usize::from(cx.survey.has(Feature::Simultaneous));
            cx.names = names.unwrap_or(cx.names.clone());
            cx.interlude = Some(interlude(cx, &subgame, (index, listed.len()), args.end)?);
            Ok(())
        })?;
        if let Some(what) = games.first().and_then(|first| difference(first, &lowered)) {
            let message = format!("a match whose games differ in {what}");
            let help = format!("`{}` must be played with the same as the first game", subgame.name);
            return Err(Error::unsupported(call.span, message).with_help(help));
        }
        if lowered.program.has(|op| *op == Op::Act(Action::Store(Array::Agents))) {
            return Err(Error::unsupported(call.span, "a match whose players trade seats"));
        }
        // The history must be cut between games, and with secrets it holds the journal too.
        if lowered.planes.secrets && lowered.program.has(|op| *op == Op::Act(Action::PushHistory)) {
            let message = "a match of games with both secrets and a rule about repetition";
            return Err(Error::unsupported(call.span, message));
        }
        games.push(lowered);
    }
    if ![0, games.len()].contains(&joint_games) {
        let message = "a match in which the players move at once in only some games";
        return Err(Error::unsupported(args.games.span, message));
    }
    let none = || Error::invalid(args.games.span, "a match needs a game");
    let seats = games.first().ok_or_else(none)?.equipment.players;
    if let Some(players) = args.players
        && player_count(players)? != seats
    {
        return Err(Error::invalid(players.span, format!("the games are for {seats} players")));
    }
    Ok(linking::link(games))
}

/// What keeps two games from sharing one position and one picture.
fn difference(first: &Lowered, other: &Lowered) -> Option<&'static str> {
    fn alike<T: PartialEq>(games: [&Lowered; 2], of: impl Fn(&Equipment) -> T) -> bool {
        of(&games[0].equipment) == of(&games[1].equipment)
    }
    let both = [first, other];
    let board = |it: &Equipment| {
        let places = (0..it.board_sites()).map(|site| it.geometry().position(site));
        (it.board.default_type(), Vec::from_iter(places))
    };
    let hands = |it: &Equipment| Vec::from_iter(it.hands.iter().map(|it| (it.owner, it.size)));
    let dice = |it: &Equipment| Vec::from_iter(it.dice.iter().map(|die| die.faces.clone()));
    let sites = |it: &Equipment| Vec::from_iter((0..it.sites).map(|site| it.site_name(site)));
    let pieces = |it: &Equipment| {
        let kinds = it.pieces.iter();
        Vec::from_iter(kinds.map(|it| (it.name.clone(), it.is_large(), it.headings.clone())))
    };
    let piles = |it: &Lowered| (it.planes.stacks, it.planes.counts);
    let checks = [
        (alike(both, |it| it.players), "their number of players"),
        (alike(both, board), "their boards"),
        (alike(both, dice), "their dice"),
        (alike(both, hands), "their hands"),
        (alike(both, sites), "the types of site that they use"),
        (alike(both, pieces), "their pieces"),
        (piles(first) == piles(other), "whether pieces pile up"),
        (first.planes.secrets == other.planes.secrets, "whether anything is hidden"),
    ];
    checks.into_iter().find(|(is_alike, _)| !is_alike).map(|(_, what)| what)
}

/// Scores the game at `index` of so many, asks the match's `end`, and picks the next game.
fn interlude(
    cx: &mut Lower,
    subgame: &SubgameArgs,
    (index, games): (usize, usize),
    end: &Call,
) -> Result<Code> {
    let players = cx.equipment.players;
    let scores = Array::of_match(players);
    let seats = series::seats(cx);
    let scoring = series::each(cx, seats, |cx, seat| {
        let doubled_rank = Progress::ranks(players).at(&seat);
        let has_won = Progress::winners(players).at(&seat).differs(0);
        // Of two who draw, each gets a point.
        let otherwise = Code::from(players == 2).and(doubled_rank.clone().equals(3));
        let points =
            choose(has_won.or(doubled_rank.equals(2)), cx.code_or(subgame.result, 1)?, otherwise);
        Ok(scores.set_at(&seat, scores.at(&seat) + points))
    })?;
    let next = cx.code_or(subgame.next, (index + 1) % games)?;
    if next.constant().is_some_and(|next| !(0..games as i32).contains(&next)) {
        return Err(Error::invalid(
            subgame.span,
            format!("`next` is from 0 to {} here", games - 1),
        ));
    }
    let of_match = sequence([end_of_match(cx, end)?, Progress::game().set(next)]);
    // Here a player's score is that in the match.
    let of_match = of_match.rewrite(&mut |mut node| {
        if let Op::Load(array) | Op::Act(Action::Store(array)) = &mut node.op
            && *array == Array::Scores
        {
            *array = scores.clone();
        }
        node
    });
    let played = Progress::games_played();
    Ok(sequence([scoring, played.set(played.get() + 1), of_match]))
}

/// The first win ends a match, and all who win by its end rules share the first place.
fn end_of_match(cx: &mut Lower, end: &Call) -> Result<Code> {
    let (has_winner, others) = (cx.names.bounded((0, 1)), cx.names.local());
    let goes_on = || Array::ENDING.get().equals(0);
    let rules = rules_of(cx, end)?.rewrite(&mut |node| match node.op {
        Op::Act(Action::Declare(Verdict::Win, _)) => {
            let win =
                sequence([Array::Ranks.set_at(node.into_arg(0) - 1, 2), has_winner.set(true)]);
            when(goes_on(), win)
        }
        Op::Act(Action::Declare(..)) => when(!has_winner.get(), node),
        _ => node,
    });
    let seats = series::seats(cx);
    let count = series::sum(cx, seats.clone(), |cx, seat| Ok(cx.seats().is_active(&seat)))?;
    let ranking = series::each(cx, seats, |cx, seat| {
        Ok(when(cx.seats().is_active(&seat), Array::Ranks.set_at(seat - 1, others.get() * 2 + 2)))
    })?;
    let finish =
        sequence([others.scope(count, ranking), Array::ENDING.set(Ending::Score as i32 + 1)]);
    Ok(has_winner.scope(false, sequence([rules, when(has_winner.get(), finish)])))
}
