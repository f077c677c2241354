//! The graph that a player's edges make, and the costs of sites.

use pocketlud_engine::format::Combine;
use pocketlud_geometry::SiteType::{self, Edge, Vertex};
use pocketlud_ir::{
    Array, Code, Entry, LookupTable, OFF, SetLocal, Shared, Variable, Width, choose, sequence, when,
};
use pocketlud_language::{Error, Result, Term};

use super::groups::{each_component, flood};
use crate::declaration::{ludemes, required};
use crate::lower::{Lower, Meaning, Owners, Region, by_site, give, series};
use crate::ludemes::parts::ranges::range;
use crate::quirks::{lowest_cycle, neutral_edges, second_centre};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Whether a player's edges have no cycle.
    /// `(is Tree Mover)`
    bool "(is Tree of=who|role)" [Connection] needs [Sites(SiteType::Edge)]
        => |cx, of| about_edges(cx, of, Subgraph::is_forest);
    /// Whether a player's edges join all the vertices, without a cycle.
    /// `(is SpanningTree Mover)`
    bool "(is SpanningTree of=who|role)" [Connection]
        needs [Sites(SiteType::Edge)]
        => |cx, of| about_edges(cx, of, Subgraph::is_spanning_tree);
    /// Whether a player's edges are a spanning tree whose inner vertices make one path.
    /// `(is CaterpillarTree Mover)`
    bool "(is CaterpillarTree of=who|role)" [Connection]
        needs [Sites(SiteType::Edge)]
        => |cx, of| about_edges(cx, of, Subgraph::is_caterpillar);
    /// Whether the last move's vertex is a centroid of its tree among a player's edges, or among all if they are `Shared`.
    /// `(if (is TreeCentre Shared) (addScore Mover 1))`
    bool "(is TreeCentre of=who|role)" [Connection] needs [Sites(SiteType::Edge)]
        as IsTreeCentreArgs { of } => is_tree_centre;
    /// Whether as many of a player's edges meet at every vertex: `k`, an odd number or an even one.
    /// `(is RegularGraph Mover k:2)`
    bool "(is RegularGraph of=who|role [k:int] [odd:bool] [even:bool])" [Connection]
        needs [Sites(SiteType::Edge)]
        => |cx, of, k, odd, even| {
            about_edges(cx, of, |graph, cx| graph.is_regular(cx, [k, odd, even]))
        };
    /// Whether an edge, by default the last move's, is on a player's path without branches, or cycle, of some length.
    /// `(is Path Edge Mover length:(exact 4) closed:True)`
    bool "(is Path siteType [from:int] of=who|role length:range [closed:bool])" [Connection]
        as IsPathArgs { span, from, of, length, closed } => is_path;
    /// The cost of a site, or of a region.
    /// `(addScore Mover (cost at:(last To)))`
    int "(cost [siteType] [at:int] [in:region])" => |cx, span, at, r#in| {
        let sites = cx.region(required(r#in.or(at), "at", span)?)?.series(cx)?;
        let costs = costs(cx);
        series::sum(cx, sites, |_, site| Ok(costs.at(site)))
    };
    /// Gives a site, or each of a region, a cost.
    /// `(start (set Cost 3 to:(sites Corners)))`
    startRule "(set Cost int [siteType] [at:int] [to:region])" => |cx, span, int, at, to| {
        let (costs, cost) = (costs(cx), cx.code(int)?);
        let sites = cx.region(required(to.or(at), "at", span)?)?;
        sites.each(cx, |_, site| Ok(costs.set_at(site, cost)))
    };
}

fn costs(cx: &Lower) -> Array {
    let name = format!("{:?} costs", cx.board.site_type());
    Variable::new(name, Width::Half).with_len(cx.board.geometry().len()).array()
}

/// What `test` says of the edges that hold the piece with the player's number, once a move is made.
fn about_edges(
    cx: &mut Lower,
    player: &Term,
    test: impl FnOnce(Subgraph, &mut Lower) -> Result<Code>,
) -> Result<Code> {
    let player = cx.code(player)?;
    cx.on_sites_of(Edge, |cx| {
        let holds = cx.bind(neutral_edges::piece(cx, player), |cx, piece| {
            let edges = cx
                .board
                .sites()
                .filter(cx, |cx, edge| Ok(cx.board.piece_at(edge).equals(piece)))?;
            edges.with_set(cx, |cx, edges| test(Subgraph(edges), cx))
        })?;
        Ok(Array::LastTo.get().at_least(0).and(holds))
    })
}

fn is_tree_centre(cx: &mut Lower, args: &IsTreeCentreArgs) -> Result<Code> {
    let (player, shared) = (cx.code(args.of)?, cx.equipment.shared());
    cx.on_sites_of(Edge, |cx| {
        let edges =
            cx.board.sites().intersection(Region::occupied(cx)).filter(cx, |cx, edge| {
                Ok(player
                    .clone()
                    .equals(shared)
                    .or(cx.board.owner(edge, OFF.into()).equals(player)))
            })?;
        edges.with_set(cx, |cx, edges| {
            let graph = Subgraph(edges);
            let is_centre = cx.bind(Array::LastTo.get(), |cx, vertex| {
                second_centre::holds(
                    cx,
                    &vertex,
                    &|cx, vertex| graph.neighbours(cx, vertex),
                    &|cx, vertex| graph.is_centroid(cx, vertex),
                )
            })?;
            Ok(graph.is_forest(cx)?.and(is_centre))
        })
    })
}

fn is_path(cx: &mut Lower, args: &IsPathArgs) -> Result<Code> {
    if cx.board.site_type() != Edge {
        return Err(Error::unsupported(args.span, "a path of cells or vertices"));
    } else if count(cx, Vertex) > cx.equipment.sites {
        return Err(Error::unsupported(
            args.span,
            "a path on a board with more vertices than sites",
        ));
    }
    let (edge, is_closed) =
        (cx.code_or(args.from, Array::LastTo.get())?, cx.code_or(args.closed, false)?);
    let (least, most) = range(cx, args.length)?;
    let own = Owners::One(cx.code(args.of)?).sites(cx).intersection(cx.board.sites());
    let length = cx.bind(edge, |cx, edge| {
        own.with_set(cx, |cx, edges| {
            let graph = Subgraph(edges);
            let cycle = lowest_cycle::length(cx, &edge, |cx, limit| {
                graph.shortest_cycle(cx, &edge, limit)
            })?;
            Ok(choose(is_closed, cycle, graph.path_length(cx, &edge)?))
        })
    })?;
    cx.bind(length, |_, length| {
        Ok(length.clone().greater(0).and(length.clone().at_least(least)).and(length.at_most(most)))
    })
}

fn count(cx: &Lower, site_type: SiteType) -> usize {
    cx.equipment.board.sites(site_type).len()
}

/// For each site of one type, the list of those of another that it touches.
fn incidence(cx: &Lower, of: SiteType, wanted: SiteType) -> Vec<Entry> {
    (0..count(cx, of))
        .map(|site| Entry::list(cx.equipment.board.incident(of, site, wanted)))
        .collect()
}

fn touching(cx: &mut Lower, of: SiteType, site: Code, wanted: SiteType) -> Code {
    let (list, other) =
        (site.look_up(incidence(cx, of, wanted), Entry::empty_list()), cx.names.local());
    other.over_items(list, give(other))
}

fn edges_that_meet(cx: &Lower) -> Shared<LookupTable> {
    LookupTable::of_one_row(incidence(cx, Edge, Edge), Entry::empty_list())
}

/// Some edges, with all the vertices.
#[derive(Clone, Copy)]
struct Subgraph(SetLocal);

impl Subgraph {
    fn edges_at(self, cx: &mut Lower, vertex: Code) -> Result<Code> {
        let edges = touching(cx, Vertex, vertex, Edge);
        series::filter(cx, edges, |_, edge| Ok(self.0.contains(edge)))
    }

    fn degree(self, cx: &mut Lower, vertex: Code) -> Result<Code> {
        let edges = self.edges_at(cx, vertex)?;
        series::sum(cx, edges, |_, _| Ok(1.into()))
    }

    /// The series of the vertices that an edge joins to `vertex`.
    fn neighbours(self, cx: &mut Lower, vertex: &Code) -> Result<Code> {
        let edges = self.edges_at(cx, vertex.clone())?;
        series::each(cx, edges, |cx, edge| {
            let ends = touching(cx, Edge, edge, Vertex);
            series::filter(cx, ends, |_, end| Ok(end.differs(vertex)))
        })
    }

    /// Whether no branch at `vertex` has more than half of its tree. Of two such vertices, it is
    /// only the one on the side of the tree's lowest.
    fn is_centroid(self, cx: &mut Lower, vertex: &Code) -> Result<Code> {
        let (meet, own) = (edges_that_meet(cx), self.edges_at(cx, vertex.clone())?);
        let (all, stems) = (Region::local(self.0), Region::gathered(own.clone()));
        let tree = flood(cx, stems.clone(), all.clone(), meet.clone())?;
        tree.with_set(cx, |cx, tree| {
            let vertices = series::counting(cx, 0, count(cx, Vertex));
            let used =
                series::filter(cx, vertices, |cx, it| Ok(Self(tree).degree(cx, it)?.greater(0)))?;
            let lowest = series::first(cx, used, OFF)?;
            cx.bind(lowest, |cx, lowest| {
                let has_heavy_branch = series::any(cx, own, |cx, stem| {
                    let branch = flood(cx, Region::one(stem), all.without(stems), meet)?;
                    branch.with_set(cx, |cx, branch| {
                        let has_lowest = Self(branch).degree(cx, lowest.clone())?.greater(0);
                        let has_lowest = lowest.differs(vertex).and(has_lowest);
                        Ok((branch.size() * 2 + has_lowest).greater(tree.size() + 1))
                    })
                })?;
                Ok(!has_heavy_branch)
            })
        })
    }

    /// The series of the degrees of all the vertices.
    fn degrees(self, cx: &mut Lower) -> Result<Code> {
        let vertices = series::counting(cx, 0, count(cx, Vertex));
        series::each(cx, vertices, |cx, vertex| Ok(give(self.degree(cx, vertex)?)))
    }

    fn vertices_used(self, cx: &mut Lower) -> Result<Code> {
        let degrees = self.degrees(cx)?;
        series::sum(cx, degrees, |_, degree| Ok(degree.greater(0)))
    }

    fn branches(self, cx: &mut Lower) -> Result<Code> {
        let degrees = self.degrees(cx)?;
        series::any(cx, degrees, |_, degree| Ok(degree.greater(2)))
    }

    /// Each tree has one vertex more than edges.
    fn is_forest(self, cx: &mut Lower) -> Result<Code> {
        let trees = cx.accumulate(0, |cx, trees| {
            let meet = edges_that_meet(cx);
            each_component(cx, Region::local(self.0), meet, |_, _| Ok(trees.increase(1)))
        })?;
        Ok((trees + self.0.size()).equals(self.vertices_used(cx)?))
    }

    fn is_spanning_tree(self, cx: &mut Lower) -> Result<Code> {
        Ok((self.0.size() + 1).equals(count(cx, Vertex)).and(self.is_forest(cx)?))
    }

    fn is_caterpillar(self, cx: &mut Lower) -> Result<Code> {
        let spine = Region::local(self.0).filter(cx, |cx, edge| {
            let ends = touching(cx, Edge, edge, Vertex);
            Ok(!series::any(cx, ends, |cx, end| Ok(self.degree(cx, end)?.equals(1)))?)
        })?;
        let branches = spine.with_set(cx, |cx, spine| Self(spine).branches(cx))?;
        Ok(self.is_spanning_tree(cx)?.and(!branches))
    }

    fn is_regular(self, cx: &mut Lower, [k, odd, even]: [Option<&Term>; 3]) -> Result<Code> {
        let wanted = cx.code_or(k, 0)?;
        let wanted = choose(wanted.clone().equals(0), self.degree(cx, 0.into())?, wanted);
        cx.bind(wanted, |cx, wanted| {
            let (degrees, is_odd) = (self.degrees(cx)?, (wanted.clone() % 2).differs(0));
            let is_irregular = series::any(cx, degrees, |_, degree| Ok(degree.differs(wanted)))?;
            let forbidden = choose(is_odd, cx.code_or(even, false)?, cx.code_or(odd, false)?);
            Ok(!forbidden.or(is_irregular))
        })
    }

    /// The number of edges joined to `edge`, or 0 unless they are one path with two ends.
    fn path_length(self, cx: &mut Lower, edge: &Code) -> Result<Code> {
        let meet = edges_that_meet(cx);
        flood(cx, Region::one(edge.clone()), Region::local(self.0), meet)?.with_set(
            cx,
            |cx, joined| {
                let has_ends = Self(joined).vertices_used(cx)?.greater(joined.size());
                Ok(choose(has_ends.and(!Self(joined).branches(cx)?), joined.size(), 0))
            },
        )
    }

    /// The length of the shortest cycle through `edge` that goes on to no vertex above `limit`, or 0.
    fn shortest_cycle(self, cx: &mut Lower, edge: &Code, limit: &Code) -> Result<Code> {
        let [start, goal] = [0, 1].map(|end| {
            let equipment = cx.equipment.clone();
            by_site(cx, edge.clone(), OFF, |edge| equipment.board.edge_ends(edge)[end])
        });
        let ([reached, before], length) = ([cx.names.set(), cx.names.set()], cx.names.local());
        let widen = Region::local(before).each(cx, |cx, vertex| {
            let edges = self.edges_at(cx, vertex)?;
            series::each(cx, edges, |cx, other| {
                let ends = touching(cx, Edge, other.clone(), Vertex);
                let ends = series::filter(cx, ends, |_, end| Ok(end.at_most(limit)))?;
                Ok(when(
                    other.differs(edge),
                    series::each(cx, ends, |_, end| Ok(reached.insert(end)))?,
                ))
            })
        })?;
        let goes_on = (!reached.contains(&goal)).and(before.size().less(reached.size()));
        let search = sequence([
            sequence([before.clear(), reached.clear(), reached.insert(start)]),
            goes_on.repeat(sequence([
                before.combine(Combine::Replace, reached),
                widen,
                length.increase(1),
            ])),
            choose(reached.contains(goal), length, 0),
        ]);
        Ok(reached.scope(before.scope(length.scope(1, search))))
    }
}
