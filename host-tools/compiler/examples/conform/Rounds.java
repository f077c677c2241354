import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

import game.Game;
import other.RankUtils;
import other.context.Context;
import other.move.Move;
import other.trial.Trial;

/**
 * Records matches, and games whose players move at once, in the files that Dump writes for others.
 * Usage: Rounds LIST FIRST_SEED TRIALS OUT_DIR [OPTION], with Dump's class path and properties.
 *
 * In a match, the scores are the match's, and going on to the next game is a ply.
 * A joint move is a ply for each seat that still plays, of which only the last changes anything.
 */
public class Rounds extends Dump {
    final Game whole;
    final List<String> recorded = new ArrayList<>();
    Map<String, String> shown;
    String shownScores;

    Rounds(Game whole, String file) {
        super(whole.hasSubgames() ? whole.instances()[0].getGame() : whole, file);
        this.whole = whole;
        g.setMaxMoveLimit(main.Constants.DEFAULT_MOVES_LIMIT); // as the later games of a match have it
    }

    @Override String scores(Context c) {
        if (!whole.hasSubgames()) return super.scores(c);
        List<Integer> all = new ArrayList<>();
        for (int seat = 1; seat <= players; seat++) all.add(c.score(seat));
        return tight(all);
    }

    @Override String trial(long seed, Meter meter, int maxBytes, double deadline) throws Exception {
        Context c = new Context(whole, new Trial(whole));
        Spy own = new Spy(seed), shared = new Spy(~seed);
        for (Context each : List.of(c, c.currentInstanceContext())) install(each, own, shared);
        whole.start(c);
        multiType = c.containerState(0).getClass().getSimpleName().contains("Graph");
        recorded.clear();
        shown = cells(c.currentInstanceContext());
        shownScores = scores(c);
        String start = diff(Map.of(), shown) + ",\"startScores\":" + shownScores, end = "cut";
        SplittableRandom pick = new SplittableRandom(seed);
        while (end.equals("cut") && recorded.size() < MAX_PLIES) {
            Game present = c.currentInstanceContext().game();
            if (present.isSimultaneousMoveGame() && !c.currentInstanceContext().trial().over()) jointMove(c, pick);
            else singleMove(c, pick, own);
            if (c.trial().over()) end = c.trial().status().endType().name().endsWith("Limit") ? "limit" : "natural";
        }
        random |= own.nonDice || shared.nonDice;
        plies += recorded.size();
        return "{\"seed\":" + seed + ",\"start\":" + start + ",\"plies\":[\n" + String.join(",\n", recorded)
            + "],\"over\":" + c.trial().over() + ",\"end\":" + q(end)
            + ",\"utilities\":" + (c.trial().over() ? utilities(RankUtils.utilities(c)) : "null") + "}";
    }

    List<Move> legal(Context c) {
        List<Move> all = new ArrayList<>();
        for (Move move : whole.moves(c).moves()) all.add(move);
        return all;
    }

    void singleMove(Context c, SplittableRandom pick, Spy spy) {
        Context game = c.currentInstanceContext();
        List<Move> legal = legal(c);
        Move move = legal.get(pick.nextInt(legal.size()));
        String ply = choice(game.state().mover(), legal, move);
        // The generator has seen even a roll that no move keeps.
        List<Integer> roll = new ArrayList<>();
        for (int die = 0; die < Math.min(dieSites.size(), spy.rolls.size()); die++)
            roll.add(faces(game, dieSites.get(die))[spy.rolls.get(die)]);
        multiRoll |= spy.rolls.size() > dieSites.size();
        spy.rolls.clear();
        whole.apply(c, move);
        note(c, roll.isEmpty() ? ply : ply + ",\"dice\":" + tight(roll));
    }

    void jointMove(Context c, SplittableRandom pick) throws Exception {
        Move[] chosen = new Move[players + 1];
        String ply = null;
        for (int seat = 1; seat <= players; seat++) {
            if (!c.currentInstanceContext().active(seat)) continue;
            if (ply != null) note(c, ply);
            List<Move> own = new ArrayList<>();
            for (Move move : legal(c)) if (move.mover() == seat) own.add(move);
            chosen[seat] = own.get(pick.nextInt(own.size()));
            ply = choice(seat, own, chosen[seat]);
        }
        // Ludii joins moves only for agents that think on threads of their own.
        Object model = c.currentInstanceContext().model();
        Field moves = model.getClass().getDeclaredField("movesPerPlayer");
        Method join = model.getClass().getDeclaredMethod("applyCombinedMove", Context.class);
        AccessibleObject.setAccessible(new AccessibleObject[] {moves, join}, true);
        moves.set(model, chosen);
        join.invoke(model, c);
        note(c, ply);
    }

    String choice(int seat, List<Move> legal, Move move) {
        List<String> keys = legal.stream().map(each -> q(key(each))).sorted().toList();
        return "\"mover\":" + seat + ",\"legal\":" + tight(keys) + ",\"played\":" + q(key(move));
    }

    /** Adds a ply, with what has changed since the one before. */
    void note(Context c, String ply) {
        Map<String, String> now = cells(c.currentInstanceContext());
        String scores = scores(c);
        recorded.add("{" + ply + ",\"changes\":" + diff(shown, now) + (scores.equals(shownScores) ? "" : ",\"scores\":" + scores) + "}");
        shown = now;
        shownScores = scores;
    }

    public static void main(String[] args) throws Exception {
        List<String> options = List.of(args).subList(4, args.length);
        for (String line : Files.readAllLines(Paths.get(args[0]))) {
            Path path = locate(line);
            Rounds rounds = new Rounds(other.GameLoader.loadGameFromFile(path.toFile(), options), relative(path));
            for (String option : options) {
                rounds.variant = ",\"options\":[" + q(option) + "]";
                rounds.suffix = "." + option.replace('/', '-');
            }
            rounds.write(Long.parseLong(args[1]), Integer.parseInt(args[2]), Paths.get(args[3]), SOFT_S);
            System.out.println("ok\t" + line + "\t" + rounds.trialsDone + " trials\t" + rounds.plies + " plies");
        }
    }
}
