import type { JSX } from "preact";
import { useTask } from "../task";
import { workshop } from "./workshop";

interface Props {
  word: string;
  onWord: (word: string) => void;
}

/** What `pocketlud grammar WORD` says. */
export function Reference({ word, onWord }: Props): JSX.Element {
  const { value: article, failure } = useTask(
    async () => (word.trim() ? workshop.call((api) => api.tools.lookUp(word)) : undefined),
    [word],
  );
  return (
    <section class="reference" aria-label="Reference">
      <label>
        Look up a ludeme{" "}
        <input
          type="search"
          value={word}
          placeholder="sow, move Step, or F1 on a word"
          autocapitalize="none"
          onInput={(event) => onWord(event.currentTarget.value)}
        />
      </label>
      {failure && <p role="status">{failure}</p>}
      {article && article.takes.length > 0 && <p>Takes {article.takes.join(" | ")}</p>}
      {article?.definition && (
        <pre tabIndex={0} aria-label="Definition" class="definition">
          {`// ${article.definition.file}\n${article.definition.text}`}
        </pre>
      )}
      {article && article.ludemes.length > 0 && (
        <dl tabIndex={0} aria-label="Ludemes">
          {article.ludemes.map(({ signature, yields, doc, example }) => (
            <>
              <dt>
                <code>{signature}</code> → {yields}
              </dt>
              <dd>
                {doc.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}
                <pre>{example}</pre>
              </dd>
            </>
          ))}
        </dl>
      )}
    </section>
  );
}
