// Descriptions in CodeMirror: their colours, and the compiler's completions.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { workshop } from "./workshop";

const WORD = /[^\s(){}:"/]*/;

interface State {
  inString: boolean;
  atHead: boolean;
  depth: number;
}

function token(stream: StringStream, state: State): string | null {
  const { atHead } = state;
  state.atHead = false;
  if (state.inString || stream.eat('"')) {
    state.inString = !stream.match(/(\\"|[^"])*"/);
    if (state.inString) stream.skipToEnd();
    return "string";
  }
  if (stream.match(/\/\/.*/)) return "comment";
  if (stream.match(/[({]/)) {
    [state.atHead, state.depth] = [stream.current() === "(", state.depth + 1];
    return "bracket";
  }
  if (stream.match(/[)}]/)) {
    state.depth = Math.max(0, state.depth - 1);
    return "bracket";
  }
  if (stream.match(/-?\d[\d.]*/)) return "number";
  if (stream.match(/\w+:/)) return "labelName";
  if (stream.match(/[\w!%*+/<=>^-]+/)) return atHead ? "keyword" : "typeName";
  stream.next();
  return null;
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(WORD)?.from ?? pos;
  if (from === pos && !explicit && !context.matchBefore(/[(:]/)) return null;
  const found = await workshop.call((api) => api.tools.complete(state.sliceDoc(0, pos)));
  const options = found.map(({ text, ludeme }) => ({
    label: text,
    type: ludeme ? "function" : text.endsWith(":") ? "property" : "constant",
    info: ludeme && `${ludeme.signature}\n${ludeme.doc}`,
  }));
  return { from, options, validFor: /^[^\s(){}:"/]*$/ };
}

export const descriptions = StreamLanguage.define<State>({
  startState: () => ({ inString: false, atHead: false, depth: 0 }),
  token,
  indent: ({ depth }, after, { unit }) => unit * (depth - (/^[)}]/.test(after) ? 1 : 0)),
  languageData: {
    autocomplete: complete,
    wordChars: "-",
    commentTokens: { line: "//" },
    closeBrackets: { brackets: ["(", "{", '"'] },
  },
});
