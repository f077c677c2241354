import { type ComponentType, type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import { loadWorkshop } from "./files";
import { Notices, dismissNotices } from "./notices";
import { FriendPage } from "./play/FriendPage";
import { PlayPage } from "./play/PlayPage";
import { type Route, useRoute } from "./route";
import "./style.css";
import { Pending, useTask } from "./task";

type Page = ComponentType<{ route: Route }>;

const PAGES: Record<string, { title: string; load: () => Page | Promise<Page> }> = {
  play: { title: "Play", load: () => PlayPage },
  friend: { title: "Friend", load: () => FriendPage },
  write: { title: "Write", load: async () => (await loadWorkshop()).WritePage },
  tutorial: { title: "Tutorial", load: async () => (await loadWorkshop()).TutorialPage },
  judge: { title: "Judge", load: async () => (await loadWorkshop()).JudgePage },
  flash: { title: "Flash", load: async () => (await loadWorkshop()).FlashPage },
};

function Content({ route }: { route: Route }): JSX.Element {
  const task = useTask(async () => {
    const page = Object.hasOwn(PAGES, route.page) ? PAGES[route.page] : undefined;
    if (!page) throw new Error("there is no such page; if you followed a link, it is damaged");
    document.title = `${page.title} · pocketlud`;
    return page.load();
  }, [route]);
  return task.value ? <task.value route={route} /> : <Pending task={task} />;
}

function App(): JSX.Element {
  const route = useRoute();
  useEffect(() => dismissNotices, [route]);
  return (
    <>
      <header>
        <b>pocketlud</b>
        <nav aria-label="Pages">
          {Object.entries(PAGES).map(([name, { title }]) => (
            <a href={`#${name}`} aria-current={name === route.page ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <Notices />
      <main>
        <Content key={route} route={route} />
      </main>
      <footer>
        Nothing that you do here leaves this browser. <a href="licence.txt">Licence</a>,{" "}
        <a href="libraries.txt">libraries</a>.
      </footer>
    </>
  );
}

// A file that misses its target would take the page's place.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
}
render(<App />, document.body);
