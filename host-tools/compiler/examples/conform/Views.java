import java.nio.file.*;
import java.util.*;

import game.Game;
import game.types.board.SiteType;
import other.context.Context;
import other.state.container.ContainerState;

/**
 * Records trials as Dump does, with what each seat cannot see: the site "SITE@SEAT" has a
 * [level, flags, 0] for each level with anything hidden. The flags are those of the engine.
 * Usage: Views LIST FIRST_SEED TRIALS OUT_DIR
 */
public class Views extends Dump {
    Views(Game game, String file) { super(game, file); }

    @Override void read(Map<String, String> out, ContainerState state, int site, SiteType type, boolean board) {
        super.read(out, state, site, type, board);
        int height = stacking ? state.sizeStack(site, type) : 1;
        for (int seat = 1; seat <= players; seat++) {
            StringJoiner levels = new StringJoiner(",", "[", "]").setEmptyValue("");
            for (int level = 0; level < height; level++) {
                boolean[] parts = {
                    state.isHidden(seat, site, level, type),
                    state.isHiddenWhat(seat, site, level, type),
                    state.isHiddenWho(seat, site, level, type),
                    state.isHiddenCount(seat, site, level, type),
                    state.isHiddenState(seat, site, level, type),
                    state.isHiddenValue(seat, site, level, type) || state.isHiddenRotation(seat, site, level, type),
                };
                int flags = 0;
                for (int part = 0; part < parts.length; part++) if (parts[part]) flags |= 1 << part;
                if (flags != 0) levels.add("[" + level + "," + flags + ",0]");
            }
            if (levels.length() > 0) out.put((board ? site(site, type) : "" + site) + "@" + seat, levels.toString());
        }
    }

    public static void main(String[] args) throws Exception {
        for (String line : Files.readAllLines(Paths.get(args[0]))) {
            Path path = locate(line);
            Views views = new Views(load(path), relative(path));
            views.write(Long.parseLong(args[1]), Integer.parseInt(args[2]), Paths.get(args[3]), SOFT_S);
            System.out.println(line + "\t" + views.trialsDone + " trials\t" + views.plies + " plies\t" + views.errors);
        }
    }
}
