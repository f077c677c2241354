//! A person's move.

use pocketlud_engine::{Move, MoveKind};

use super::options::{Options, ends};
use super::{Fault, Next, Play, Reason, cursor};
use crate::graphics::{Area, PIXEL, Point};
use crate::hardware::{Button, Hardware};
use crate::shell::{Input, sound};
use crate::stage::{OTHER_MOVES, Stop};
use crate::{Marks, Screen};

/// A move that is being entered.
struct Entering<'m> {
    options: Options<'m>,
    /// The index of the stop under the cursor.
    at: usize,
    suggestion: Option<(Move, Reason)>,
    must_capture: bool,
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn choose(
        &mut self,
        suggestion: Option<(Move, Reason)>,
    ) -> Result<Next, Fault> {
        if !self.hand_to(self.session.engine.position().mover()).await {
            return Ok(Next::Pause);
        }
        // The lists borrow the scratch memory while the rest of the game is in use.
        let scratch = core::mem::take(&mut self.scratch);
        let next = match Options::list(&mut self.session, scratch) {
            Ok(options) => self.enter(options, suggestion).await,
            Err(error) => Err(error.into()),
        };
        self.scratch = scratch;
        next
    }

    async fn enter(
        &mut self,
        options: Options<'_>,
        suggestion: Option<(Move, Reason)>,
    ) -> Result<Next, Fault> {
        log!("a person is to move after event {=u32}", self.session.events());
        let must_capture = options.must_capture(&mut self.session, &self.stage);
        let entering = &mut Entering { options, at: 0, suggestion, must_capture };
        let mut input = self.begin(entering);
        loop {
            let before = entering.at;
            let mut chooses = false;
            match if let Some(input) = input.take() { input } else { self.shell.input().await } {
                Input::Press(Button::A) => chooses = true,
                Input::Press(Button::B) => match entering.options.held {
                    Some(held) => self.hold(entering, None, Some(held)),
                    None => {
                        self.replay_turn().await;
                        return Ok(Next::Turn);
                    }
                },
                Input::Press(Button::X) => return Ok(Next::Pause),
                Input::Press(Button::Y) => {
                    let mut onwards = (before + 1..entering.options.spots().len()).chain(0..before);
                    let next = onwards.find(|&index| entering.options.is_legal(&self.stage, index));
                    self.move_cursor(entering, next);
                }
                Input::Press(arrow) => {
                    let next = cursor::step(entering.options.spots(), before, direction(arrow));
                    self.move_cursor(entering, next);
                }
                Input::Letter(_) => {}
                // Following the mouse would scroll a zoomed board away from under it.
                Input::Hover(_) if self.stage.camera.is_zoomed() => {}
                Input::Hover(pixel) => self.move_cursor(entering, self.stop_at(entering, pixel)),
                Input::Click(pixel) => {
                    if self.stop_at(entering, pixel).is_none() && entering.options.held.is_some() {
                        self.hold(entering, None, entering.options.held);
                    }
                    let stop = self.stop_at(entering, pixel);
                    if stop.is_none() && !Area::BODY.contains(pixel) {
                        return Ok(Next::Pause);
                    } else if stop.is_none() && self.stage.camera.follow(pixel * PIXEL) {
                        self.paint(Area::BODY);
                    }
                    self.move_cursor(entering, stop);
                    chooses = stop.is_some();
                }
            }
            if chooses && let Some(action) = self.confirm(entering).await? {
                return Ok(Next::Play(action));
            }
        }
    }

    /// Puts the cursor where it is most likely wanted, and presses A if that leaves no choice.
    fn begin(&mut self, entering: &mut Entering<'_>) -> Option<Input> {
        let (stage, options) = (&self.stage, &entering.options);
        let last_site = self.last_sites.get(stage.position().mover().index()).copied().flatten();
        let is_obvious = |&start: &usize| self.session.turn_goes_on() || stage.is_hand(start);
        let only_start = options.only_start(stage).filter(is_obvious);
        let (start, near) = match entering.suggestion.map(|(action, _)| ends(stage, action)) {
            Some(ends) => (ends.map(|(from, _)| from), ends.map(|(_, to)| to)),
            None => (only_start, last_site.map(usize::from)),
        };
        let held = start.filter(|&start| options.needs_target(stage, start));
        let promotes = |start| {
            options.from(stage, start).all(|action| stage.game.kind(action) == MoveKind::Promote)
        };
        let must_promote = only_start
            .is_some_and(|start| promotes(start) && options.from(stage, start).count() > 1);
        self.hold(entering, held, near);
        if entering.suggestion.is_some() && near.is_none() {
            self.move_cursor(entering, entering.options.index_of(Stop::OtherMoves));
        }
        (must_promote || self.stage.cursor == Some(Stop::OtherMoves))
            .then_some(Input::Press(Button::A))
    }

    /// Picks a piece up or puts it back, with the cursor on the legal stop nearest to `near`.
    fn hold(&mut self, entering: &mut Entering<'_>, held: Option<usize>, near: Option<usize>) {
        entering.options.held = held;
        entering.options.offer(&mut self.stage);
        let near = near.and_then(|site| self.stage.place(site)).map(|place| place.centre);
        entering.at =
            entering.options.nearest(&self.stage, near.unwrap_or(Area::BODY.centre() * PIXEL));
        self.stage.hint =
            if held.is_some() { ("B", "Back") } else { crate::stage::Stage::MENU_HINT };
        self.point(entering);
        self.paint(Area::SCREEN);
        self.announce(Screen::Board);
    }

    fn move_cursor(&mut self, entering: &mut Entering<'_>, to: Option<usize>) {
        let Some(to) = to.filter(|&to| to != entering.at) else { return };
        let stops = [core::mem::replace(&mut entering.at, to), to]
            .map(|index| entering.options.stop(index));
        if self.point(entering) {
            self.paint(Area::BODY);
        } else {
            stops.into_iter().for_each(|stop| self.paint(self.stage.area(stop).within(Area::BODY)));
        }
        self.paint(Area::FOOTER);
        self.announce(Screen::Board);
    }

    /// Sets the cursor and the prompt, and says whether the view scrolled.
    fn point(&mut self, entering: &Entering<'_>) -> bool {
        let Entering { options, suggestion, .. } = entering;
        let stop = options.stop(entering.at);
        let site = if let Stop::Site(site) = stop { Some(site) } else { None };
        let prompt = options.prompt(&self.stage, stop, entering.must_capture);
        let chosen = site.map(|site| (options.held.unwrap_or(site), site));
        let hint = suggestion.filter(|&(action, _)| ends(&self.stage, action) == chosen);
        let goes_on = self.session.turn_goes_on()
            && self.stage.game.players() > 1
            && site.is_some_and(|site| self.stage.has_mark(site, Marks::LEGAL));
        self.stage.prompt = match (hint, self.moves_to_win) {
            (Some((_, reason)), _) => text!("Hint: it {}", reason.words()),
            _ if self.stage.checked.is_some() => text!("Check! {prompt}"),
            (_, Some(moves)) => text!("Win in {moves}. {prompt}"),
            _ if goes_on => text!("Go on. {prompt}"),
            _ => prompt,
        };
        self.stage.cursor = Some(stop);
        if let Some(last) = self.last_sites.get_mut(self.session.engine.position().mover().index())
        {
            *last = site.map(|site| site as u16).or(*last);
        }
        let position = self.stage.position();
        let own = position.owned(position.mover()).next();
        self.look_at(site.or(own))
    }

    /// Acts on the stop under the cursor, and gives the move if that completes one.
    async fn confirm(&mut self, entering: &mut Entering<'_>) -> Result<Option<Move>, Fault> {
        let (held, options) = (entering.options.held, &mut entering.options);
        let ends = match options.stop(entering.at) {
            Stop::OtherMoves => None,
            Stop::Site(site) if !self.stage.has_mark(site, Marks::LEGAL) => {
                self.shell.sound(sound::REFUSAL);
                return Ok(None);
            }
            Stop::Site(site) if held.is_none() && options.needs_target(&self.stage, site) => {
                self.hold(entering, Some(site), Some(site));
                return Ok(None);
            }
            Stop::Site(site) => Some((held.unwrap_or(site), site)),
        };
        let suggestion = entering.suggestion.map(|(action, _)| action);
        let twins = options.twins(&self.stage, ends);
        let action = match ends.filter(|&(site, _)| {
            self.stage.is_deduction() && self.stage.position().piece(site).is_none()
        }) {
            Some((site, _)) => self.pick_value(site, twins, suggestion).await,
            None => self.pick(twins, suggestion).await?,
        };
        if action.is_none() {
            self.set_stage();
            self.hold(entering, held, ends.map(|(_, to)| to));
        }
        Ok(action)
    }

    fn stop_at(&self, entering: &Entering<'_>, pixel: Point) -> Option<usize> {
        if OTHER_MOVES.contains(pixel) {
            return entering.options.index_of(Stop::OtherMoves);
        }
        let places = self
            .stage
            .places()
            .filter(|place| Area::around(place.centre, place.half).contains(pixel));
        let mut stops = places.filter_map(|place| {
            let offset = place.centre - pixel * PIXEL;
            Some((
                offset.x.abs() + offset.y.abs(),
                entering.options.index_of(Stop::Site(place.site))?,
            ))
        });
        stops.by_ref().min().map(|(_, index)| index).filter(|_| Area::BODY.contains(pixel))
    }
}

fn direction(arrow: Button) -> Point {
    match arrow {
        Button::Up => Point::new(0, -1),
        Button::Down => Point::new(0, 1),
        Button::Left => Point::new(-1, 0),
        _ => Point::new(1, 0),
    }
}
