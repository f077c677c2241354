//! Showing a move happen: the piece travels, then seeds and captures follow one site at a time.

use pocketlud_engine::{Move, MoveKind, Placed};

use super::Play;
use crate::graphics::{Area, PIXEL, Point};
use crate::hardware::{Button, Buttons, Hardware};
use crate::scene::Form;
use crate::session::Ply;
use crate::shell::{Input, Shell};
use crate::stage::{Change, Flight, Place, Stage, change};
use crate::{Marks, Screen};

const FRAME_MS: u32 = 25;
const TRAVEL_MS: u32 = 260;
const SOW_MS: u32 = 150;
const PASS_MS: u32 = 700;
/// The most time that all of a move's other effects take.
const EFFECTS_MS: u32 = 900;
const TUMBLES: u8 = 5;
const TUMBLE_MS: u32 = 70;

/// The player has pressed a button, to see the end at once.
struct Skipped;

type Showing = Result<(), Skipped>;

struct Show<'s, 'a, H> {
    shell: &'s mut Shell<H>,
    stage: &'s mut Stage<'a>,
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn animate_latest(&mut self) {
        if self.shell.settings().animate {
            let skip = self.session.trail.len().saturating_sub(1);
            if skip == 0 {
                self.stage.clear_marks();
            }
            self.animate_from(skip).await;
        } else {
            self.look_at_latest();
        }
    }

    /// Shows the latest turn again.
    pub(super) async fn replay_turn(&mut self) {
        self.set_stage();
        self.stage.clear_marks();
        self.stage.prompt = text!("Replay");
        self.animate_from(0).await;
    }

    pub(super) async fn animate_roll(&mut self) {
        if !self.shell.settings().animate {
            return;
        }
        self.set_stage();
        self.stage.prompt = text!("Rolling");
        self.announce(Screen::Moving);
        let mut show = Show { shell: self.shell, stage: &mut self.stage };
        for beat in 0..TUMBLES {
            show.stage.tumble = Some(beat);
            show.paint(if beat == 0 { Area::SCREEN } else { Area::FOOTER });
            if show.wait(TUMBLE_MS).await.is_err() {
                break;
            }
        }
        self.stage.tumble = None;
    }

    async fn animate_from(&mut self, first: usize) {
        self.stage.hint = ("A", "Skip");
        let mut show = Show { shell: self.shell, stage: &mut self.stage };
        for (ply, before, after) in
            self.session.trail.steps(self.session.engine.position().words()).skip(first)
        {
            let ply = Ply { action: show.stage.as_seen(ply, before, after), ..ply };
            if show.ply(ply, before, after).await.is_err() {
                break;
            }
            show.stage.mark_move(ply.action, before, after);
        }
    }
}

impl<H: Hardware> Show<'_, '_, H> {
    async fn ply(
        &mut self,
        Ply { action, seat, by_person }: Ply,
        before: &[u32],
        after: &[u32],
    ) -> Showing {
        let stage = &mut *self.stage;
        stage.show_between(before, after);
        self.shell.hardware.observe(&stage.status(Screen::Moving));
        for site in 0..stage.marks.len() {
            if change(stage, action, [stage.read(before), stage.read(after)], site) != Change::None
            {
                stage.mark(site, Marks::AWAITED);
            }
        }
        let Some(end) = action.to().or(action.from()).and_then(|site| stage.place(site)) else {
            stage.prompt = super::wording::without_site(stage, seat, action);
            self.paint(Area::SCREEN);
            let is_brief = by_person
                || self.stage.game.has_secrets() && self.stage.game.kind(action) != MoveKind::Pass;
            return self.wait(if is_brief { 0 } else { PASS_MS }).await;
        };
        stage.camera.follow(end.centre);
        self.paint(Area::SCREEN);
        if end.tile.form == Form::Pit && self.stage.game.kind(action) == MoveKind::Select {
            self.sow(action.from().unwrap_or(end.site)).await?;
        } else {
            self.travel(action, end.site).await?;
        }
        self.spread(end.site).await
    }

    async fn travel(&mut self, action: Move, end: usize) -> Showing {
        let stage = &*self.stage;
        let start = action
            .from()
            .filter(|&from| from != end && stage.game.kind(action) != MoveKind::Select);
        if let Some((from, to)) = start.and_then(|from| stage.place(from)).zip(stage.place(end))
            && let Some(placed) = stage.position().contents(from.site).last()
        {
            let level = |count: usize| count.saturating_sub(1);
            let ends = [
                stage.resting_place(from, level(stage.position().count(from.site))),
                stage.resting_place(to, level(stage.coming().count(end))),
            ];
            let flight =
                Flight { placed, lifted: Some(from.site), centre: ends[0], radius: to.radius };
            self.fly(flight, from.area(), ends[1], TRAVEL_MS).await?;
            self.reach(from.site);
        }
        self.reach(end);
        Ok(())
    }

    /// Drops seeds along whichever track starts with the most pits that changed.
    async fn sow(&mut self, start: usize) -> Showing {
        let stage = &*self.stage;
        let laps = stage.scene.tracks_of(stage.position().mover()).map(|track| {
            let onwards = track.clone().chain(track).skip_while(move |&site| site != start);
            onwards.skip(1).take_while(move |&site| site != start)
        });
        let has_changed = |&site: &usize| stage.has_mark(site, Marks::AWAITED);
        let track = laps.max_by_key(|lap| lap.clone().take_while(has_changed).count());
        let (mut seeds, mut previous) = (stage.position().count(start), stage.place(start));
        let placed = Placed { piece: stage.position().piece(start), count: 1, state: 0, value: 0 };
        self.reach(start);
        for site in track.into_iter().flatten() {
            let Some((from, to)) = previous.zip(self.stage.place(site)).filter(|_| seeds > 0)
            else {
                break;
            };
            let radius = (to.radius / 3).max(3 * PIXEL);
            self.fly(
                Flight { placed, lifted: None, centre: from.centre, radius },
                from.area(),
                to.centre,
                SOW_MS,
            )
            .await?;
            self.reach(site);
            (seeds, previous) = (seeds - 1, Some(to));
        }
        Ok(())
    }

    /// Shows all other changes, the nearest to `site` first.
    async fn spread(&mut self, site: usize) -> Showing {
        let origin = self.stage.place(site).map_or(Point::zero(), |place| place.centre);
        let awaited = self.stage.marks.iter().filter(|marks| marks.has(Marks::AWAITED)).count();
        let pace = (EFFECTS_MS / awaited.max(1) as u32).min(SOW_MS);
        loop {
            let stage = &*self.stage;
            let distance = |place: &Place<'_>| {
                let offset = place.centre - origin;
                offset.x.abs() + offset.y.abs()
            };
            let awaited =
                stage.places().filter(|place| stage.marks[place.site].has(Marks::AWAITED));
            let Some(nearest) = awaited.min_by_key(distance) else { return Ok(()) };
            self.wait(pace).await?;
            self.reach(nearest.site);
        }
    }

    /// Carries a piece to `goal`. The first frame also repaints `stale`.
    async fn fly(&mut self, flight: Flight, mut stale: Area, goal: Point, ms: u32) -> Showing {
        let start = self.shell.hardware.now_ms();
        let outcome = loop {
            let share =
                ((self.shell.hardware.now_ms() - start) as u32 + FRAME_MS).min(ms) * 64 / ms;
            let eased = ((share * share * (3 * 64 - 2 * share)) >> 10) as i32;
            let centre = flight.centre + (goal - flight.centre) * eased / 256;
            let area = Area::around(centre, Point::new(flight.radius, flight.radius)).grown(3);
            self.stage.flight = Some(Flight { centre, ..flight });
            self.paint(core::mem::replace(&mut stale, area).joined(area));
            let outcome = self.wait(FRAME_MS / 2).await;
            if share == 64 || outcome.is_err() {
                break outcome;
            }
        };
        self.stage.flight = None;
        outcome
    }

    fn reach(&mut self, site: usize) {
        if let Some(place) = self.stage.place(site) {
            self.stage.marks[site].remove(Marks::AWAITED);
            self.stage.mark(site, Marks::REACHED);
            self.paint(place.area());
        }
    }

    fn paint(&mut self, area: Area) {
        self.shell.paint_until(Buttons::ALL, area, &|canvas| self.stage.draw(canvas));
    }

    async fn wait(&mut self, ms: u32) -> Showing {
        self.shell.keep_awake();
        match self.shell.input_within(ms).await {
            None | Some(Input::Hover(_)) => return Ok(()),
            Some(Input::Press(Button::X)) => self.shell.put_back(Button::X),
            Some(_) => {}
        }
        Err(Skipped)
    }
}
