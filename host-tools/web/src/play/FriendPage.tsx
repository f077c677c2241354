// A game between people, all of which is in the address.

import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { bundledPack, loadWorkshop } from "../files";
import { attempt } from "../notices";
import type { Route } from "../route";
import { Pending, useTask } from "../task";
import { Handheld } from "./Handheld";
import type { Setup } from "./handheld.worker";
import { player } from "./player";

export function FriendPage({ route }: { route: Route }): JSX.Element {
  return route.rest ? <LinkedGame link={route.rest} /> : <Invitation />;
}

/** Opens a new game of `pack`: a bundled one by its name, or else the author's own. */
export async function invite(pack: Uint8Array, game?: string): Promise<void> {
  location.hash = `friend/${await player.call((api) => api.newLink(pack, game))}`;
}

function Invitation(): JSX.Element {
  const task = useTask(async () => {
    const pack = await bundledPack();
    return { pack, games: await player.call((api) => api.gamesForFriends(pack)) };
  }, []);
  const [game, setGame] = useState("chess");
  if (!task.value) return <Pending task={task} />;
  const { pack, games } = task.value;
  return (
    <article>
      <h1>Play a friend</h1>
      <p>
        Make your move and send the link, by any means. Your friend opens it, moves, and sends a
        link back. The link holds the whole game, so there is no account and no server.
      </p>
      <div class="toolbar">
        <label>
          Game{" "}
          <select value={game} onChange={(event) => setGame(event.currentTarget.value)}>
            {games.map(({ name, title }) => (
              <option value={name}>{title}</option>
            ))}
          </select>
        </label>
        <button class="main" onClick={attempt(() => invite(pack, game))}>
          Start
        </button>
      </div>
      <p>
        A game of your own starts from <a href="#write">Write</a>, and its rules go in the link.
      </p>
    </article>
  );
}

async function compile(source: Uint8Array): Promise<Uint8Array> {
  const { workshop } = await loadWorkshop();
  return workshop.call((api) => api.tools.packSource(source));
}

function LinkedGame({ link }: { link: string }): JSX.Element {
  const task = useTask(async () => {
    const bundled = await bundledPack();
    const { game, source } = await player.call((api) => api.readLink(link, bundled));
    const pack = source ? await compile(source) : bundled;
    const saves = await player.call((api) => api.savesOfLink(link, pack));
    return { setup: { pack, game, saves }, isBundled: !source };
  }, [link]);
  return task.value ? <Table {...task.value} /> : <Pending task={task} />;
}

function Table({ setup, isBundled }: { setup: Setup; isBundled: boolean }): JSX.Element {
  const [[address, copied], setState] = useState([location.href, false]);
  const follow = useCallback(
    (saves: Uint8Array) =>
      attempt(async () => {
        const link = await player.call((api) => api.linkOf(saves, setup.pack, isBundled));
        if (!location.hash.startsWith("#friend/")) return;
        history.replaceState(null, "", `#friend/${link}`);
        setState([location.href, false]);
      })(),
    [isBundled, setup],
  );
  const copy = attempt(async () => {
    await navigator.clipboard.writeText(address);
    setState([address, true]);
  });
  return (
    <>
      <h1 class="unseen">Play a friend</h1>
      <Handheld setup={setup} onSaves={follow} />
      <div class="toolbar centred">
        <label>
          After your turn, send this link{" "}
          <input readOnly value={address} onFocus={(event) => event.currentTarget.select()} />
        </label>
        {isSecureContext && (
          <button class="main" onClick={copy}>
            {copied ? "Copied" : "Copy link"}
          </button>
        )}
      </div>
    </>
  );
}
