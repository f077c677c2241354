// The manual's own tutorial, with a button after each game.

import { type Token, type Tokens, lexer, parser, walkTokens } from "marked";
import type { JSX } from "preact";
import firstGame from "../../../../docs/first-game.md?raw";
import moreGames from "../../../../docs/more-games.md?raw";
import { addDraft } from "./drafts";

/** Some of the tutorial, and the game that its blocks of code make. */
interface Lesson {
  html: string;
  game: string;
}

/** These are about the command line. */
const LEFT_OUT = /^## (Trying it|Going further)\n(?:(?!^## )[^])*/gm;

function isCode(token: Token): token is Tokens.Code {
  return token.type === "code" && token.lang === "lisp";
}

function lessons(): Lesson[] {
  const pages = [firstGame, moreGames].map((page) =>
    page.replaceAll("\r", "").replace(LEFT_OUT, ""),
  );
  const tokens = lexer(pages.join("\n"));
  // The rest of the manual is not on the site.
  void walkTokens(tokens, (token) => void (token.type === "link" && (token.type = "em" as "link")));
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    parts.at(-1)?.push(token);
    if (isCode(token) && token.text.includes("(metadata")) parts.push([]);
  }
  return parts.map((part) => ({
    html: parser(part),
    game: part.filter(isCode).reduce((text, block) => `${text}${block.text}\n`, ""),
  }));
}

export function TutorialPage(): JSX.Element {
  return (
    <article>
      {lessons().map(({ html, game }) => {
        const title = /\(game "(.*?)"/.exec(game)?.[1];
        const open = (): void => {
          addDraft({ file: `${title?.toLowerCase().replaceAll(" ", "-")}.lud`, text: game });
          location.hash = "write";
        };
        return (
          <>
            <div dangerouslySetInnerHTML={{ __html: html }} />
            {title && (
              <button class="main" onClick={open}>
                Open {title} in the editor
              </button>
            )}
          </>
        );
      })}
    </article>
  );
}
