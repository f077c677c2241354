//! What the ludemes around this one have bound, and the last move.

use pocketlud_ir::{Code, choose};
use pocketlud_language::{Result, Term};

use super::history::Clock;
use crate::declaration::ludemes;
use crate::effects::End;
use crate::lower::{Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The site that a move starts from.
    /// `(count at:(from))`
    int "(from)" needs [Binding] => |cx| Ok(cx.scope.from.clone());
    /// The site that the first move of this turn started from.
    /// `(!= (to) (from at:StartOfTurn))`
    int "(from at:StartOfTurn)" needs [TurnOrigin] => |_| Ok(Clock::turn_origin().get());
    /// The site that a move goes to.
    /// `(to if:(is Empty (to)))`
    int "(to)" needs [Binding] => |cx| Ok(cx.scope.to.clone());
    /// A site that a move passes.
    /// `(between if:(is Empty (between)))`
    int "(between)" needs [Binding, Between] => |cx| Ok(cx.scope.between.clone());
    /// The site that is being visited.
    /// `(forEach (sites Top) if:(is Empty (site)))`
    int "(site)" needs [Binding] => |cx| Ok(cx.scope.site.clone());
    /// The level of a stack that is being visited.
    /// `(forEach Level (last To) (addScore (player (who at:(last To) level:(level))) 1))`
    int "(level)" needs [Stacks, Binding, Level] => |cx| Ok(cx.scope.level.clone());
    /// The value that is being visited.
    /// `(all Values (values Remembered) if:(is Empty (value)))`
    int "(value)" needs [Values, Binding] => |cx| Ok(cx.scope.value.clone());
    /// The player that is being visited.
    /// `(forEach Player (addScore (player (player)) 1))`
    int "(player)" needs [Binding] => |cx| Ok(cx.scope.player.clone());
    /// The value of the die that is being visited.
    /// `(trackSite Move steps:(pips))`
    int "(pips)" needs [Binding] => |cx| Ok(cx.scope.pips.clone());
    /// Where the last move started, or where the last of its consequences did.
    /// `(!= (to) (last From))`
    int "(last From [afterConsequence:bool])"
        needs |after_consequence| [LastFrom, AfterConsequences if after_consequence.is_some()]
        => |cx, after_consequence| last_site(cx, after_consequence, End::From);
    /// Where the last move ended, or where the last of its consequences did.
    /// `(is In (last To) (sites Top))`
    int "(last To [afterConsequence:bool])"
        needs |after_consequence| [LastTo, AfterConsequences if after_consequence.is_some()]
        => |cx, after_consequence| last_site(cx, after_consequence, End::To);
    /// Whether the last move started on this type of site.
    /// `(is LastFrom Cell)`
    bool "(is LastFrom siteType)" needs [LastSiteTypes, SiteTypeIgnored]
        => |cx, site_type| Ok(End::From.was_on(cx, site_type));
    /// Whether the last move ended on this type of site.
    /// `(is LastTo Edge)`
    bool "(is LastTo siteType)" needs [LastSiteTypes, SiteTypeIgnored]
        => |cx, site_type| Ok(End::To.was_on(cx, site_type));
    /// The level that the last move took a piece from, or 0 if it named none.
    /// `(who at:(last From) level:(last LevelFrom))`
    int "(last LevelFrom)" needs [LastLevels] => |_| Ok(End::From.level().get());
    /// The level that the last move put a piece at, or 0 if it named none.
    /// `(who at:(last To) level:(last LevelTo))`
    int "(last LevelTo)" needs [LastLevels] => |_| Ok(End::To.level().get());
}

fn last_site(cx: &mut Lower, is_final: Option<&Term>, end: End) -> Result<Code> {
    let is_final = cx.code_or(is_final, false)?;
    Ok(choose(is_final, end.final_site().get(), end.site().get()))
}
