//! How to play: the goal, a key to the pieces, diagrams, and then the written rules.

use heapless::Vec;
use pocketlud_engine::{Error, Piece, Placed, Seat, Viewers};

use super::{Fault, Play};
use crate::Marks;
use crate::graphics::{Area, Canvas, Font, Point, palette};
use crate::guide::{Diagram, Standing};
use crate::hardware::Hardware;
use crate::scene::Look;
use crate::screens::pages::{self, Leaf};
use crate::stage::{Stage, draw_large_sample};

const KEY_ROWS: usize = 9;
const KEY_ROW_HEIGHT: i32 = 22;
const CAPTION: Area = Area { top: 170, ..Area::BODY };
/// The most levels of a stack that a diagram shows.
const MAX_LEVELS: usize = 16;

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn show_help(&mut self) -> Result<(), Fault> {
        let own = (self.stage.camera, self.stage.viewers);
        // A diagram replaces every piece that is shown.
        self.stage.viewers = Viewers::NONE;
        let outcome = self.leaf_through_help().await;
        (self.stage.camera, self.stage.viewers) = own;
        outcome
    }

    async fn leaf_through_help(&mut self) -> Result<(), Fault> {
        let (title, about) = (self.label.title, self.entry.about().unwrap_or_default());
        let (goal, legend) = (self.stage.guide.goal, self.stage.guide.legend);
        let keys = key(&self.stage).count().div_ceil(KEY_ROWS);
        // A pack from before there were guides has only the written rules.
        let mut page = if goal.is_empty() { usize::MAX } else { 0 };
        loop {
            let diagram = page
                .checked_sub(1 + keys)
                .and_then(|index| self.stage.guide.diagrams.clone().nth(index));
            let leaf = match diagram {
                Some(diagram) => self.show_diagram(&diagram).await?,
                None if page == 0 => {
                    let sections = [("Goal", goal), ("Who is ahead", legend)];
                    pages::leaf_through(self.shell, title, &sections, [false, true]).await
                }
                None if page <= keys => {
                    let stage = &self.stage;
                    pages::show(self.shell, "The pieces", "", [true; 2], &|canvas| {
                        draw_key(stage, canvas, page - 1)
                    })
                    .await
                }
                None => {
                    let rules = Some(about.rules).filter(|rules| !rules.is_empty());
                    let rules = rules.unwrap_or("The description gives no rules in words.");
                    let sections =
                        [("Rules", rules), ("Variant", about.variant), ("Origin", about.origin)];
                    pages::leaf_through(self.shell, title, &sections, [!goal.is_empty(), false])
                        .await
                }
            };
            match leaf {
                Leaf::Forwards => page += 1,
                Leaf::Back => page -= 1,
                Leaf::Close => return Ok(()),
            }
        }
    }

    /// The rest of the position, where the rules are logic.
    pub(super) async fn show_facts(&mut self) {
        let (stage, mut page) = (&self.stage, 0);
        loop {
            let ways = [page > 0, stage.has_facts_past(page)];
            match pages::show(self.shell, "Facts", "", ways, &|it| stage.draw_facts(it, page)).await
            {
                Leaf::Forwards => page += 1,
                Leaf::Back => page -= 1,
                Leaf::Close => return,
            }
        }
    }

    async fn show_diagram(&mut self, diagram: &Diagram<'_>) -> Result<Leaf, Fault> {
        self.set_diagram(diagram)?;
        let stage = &self.stage;
        let draw = |canvas: &mut Canvas<'_>| {
            canvas.inside(Area { bottom: CAPTION.top, ..Area::BODY }, |canvas| {
                stage.draw_board(canvas)
            });
            canvas.inside(CAPTION, |canvas| pages::draw_text(canvas, diagram.caption, CAPTION));
        };
        Ok(pages::show(self.shell, diagram.title, diagram.caption, [true; 2], &draw).await)
    }

    #[inline(never)]
    fn set_diagram(&mut self, diagram: &Diagram<'_>) -> Result<(), Error> {
        let Self { session, stage, .. } = self;
        session.aside(|engine, _| {
            let mut sites = (0..stage.marks.len()).filter(|&site| stage.place(site).is_some());
            // Stacks share their room, so all the old ones go first.
            sites.clone().try_for_each(|site| engine.set_contents(site, &[]))?;
            sites.try_for_each(|site| {
                let on_site =
                    diagram.pieces.clone().filter(|standing| site == standing.site.into());
                let contents: Vec<_, MAX_LEVELS> = on_site.take(MAX_LEVELS).map(placed).collect();
                engine.set_contents(site, &contents)
            })?;
            stage.show(engine.position().words());
            Ok(())
        })?;
        stage.clear_marks();
        (stage.cursor, stage.chooser) = (None, Seat::new(diagram.seat.into()));
        let (from, mut targets) =
            (diagram.from.map(usize::from), diagram.targets.clone().map(usize::from));
        stage.is_crowded = false;
        targets.clone().for_each(|site| stage.mark(site, Marks::LEGAL));
        diagram.taken.clone().for_each(|site| stage.mark(site.into(), Marks::TAKEN));
        from.inspect(|&site| stage.mark(site, Marks::HELD));
        let first = targets.next();
        if let (Some(from), Some(to), None) = (from, first, targets.next()) {
            stage.add_path(from, to);
        }
        stage.camera.set_zoom(if from.is_some() && !diagram.pieces.is_empty() {
            stage.scene.zoom
        } else {
            1
        });
        self.look_at(from);
        self.stage.camera.shrink();
        Ok(())
    }
}

fn placed(Standing { piece, count, state, value, .. }: Standing) -> Placed {
    Placed { piece: Piece::new(piece.into()), count, state, value }
}

/// A row of the key: up to two looks, and what they are called.
type Entry<'a> = ([Option<Look>; 2], &'a str);

/// Each side, and then each kind of piece that has a name.
fn key<'a>(stage: &Stage<'a>) -> impl Iterator<Item = Entry<'a>> {
    let scene = stage.scene;
    let named = stage.guide.cast.clone().filter_map(move |role| {
        let piece = Piece::new(role.piece.into())?;
        let look = scene.look(Placed { piece: Some(piece), count: 1, state: 0, value: 0 });
        Some((look, scene.piece_name(piece))).filter(|(_, name)| !name.is_empty())
    });
    let kinds = named.clone().filter_map(move |(look, name)| {
        let mut alike = named.clone().filter(|other| other.1 == name).map(|other| other.0);
        let is_side = scene.names.lines().take(scene.sides.len()).any(|side| side == name);
        (alike.next() == Some(look) && !is_side).then(|| ([Some(look), alike.next()], name))
    });
    let sides =
        stage.game.seats().map(move |seat| ([Some(scene.side(seat)), None], scene.side_name(seat)));
    sides.chain(kinds)
}

fn draw_key(stage: &Stage<'_>, canvas: &mut Canvas<'_>, page: usize) {
    canvas.fill(Area::BODY, palette::PANEL);
    for ((looks, name), row) in key(stage).skip(page * KEY_ROWS).take(KEY_ROWS).zip(0..) {
        let middle = Area::BODY.top + KEY_ROW_HEIGHT * row + KEY_ROW_HEIGHT / 2 + 1;
        for (look, x) in looks.into_iter().flatten().zip([16, 39]) {
            draw_large_sample(canvas, look, Point::new(x, middle));
        }
        canvas.text(name, Point::new(58, middle), Font::BODY, palette::PAPER);
    }
}
