import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { keymap } from "@codemirror/view";
import { EditorView, basicSetup } from "codemirror";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Draft, Problem } from "../../generated/pocketlud_web_workshop";
import { currentDraft, saveDraft } from "./drafts";
import { descriptions } from "./language";

interface Props {
  draft: Draft;
  /** What the compiler said of this very text, once it has. */
  problems?: Problem[];
  onLookUp: (word: string) => void;
}

/** Edits the current draft, and saves each change. */
export function Editor({ draft: { file, text }, problems, onLookUp }: Props): JSX.Element {
  const [parent, view] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];

  useEffect(() => {
    const lookUp = ({ state }: EditorView): boolean => {
      const word = state.wordAt(state.selection.main.head);
      if (word) onLookUp(state.sliceDoc(word.from, word.to));
      return true;
    };
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: currentDraft.peek().text,
      extensions: [
        basicSetup,
        descriptions,
        indentUnit.of("    "),
        lintGutter(),
        keymap.of([{ key: "F1", run: lookUp }]),
        EditorView.contentAttributes.of({ "aria-label": "Description" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) void saveDraft({ file, text: state.doc.toString() });
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [file, onLookUp, parent, view]);

  // The text differs only where another tab has changed it.
  useEffect(() => {
    const [editor, latest] = [view.current, currentDraft.peek()];
    if (latest.file !== file || !editor || editor.state.doc.toString() === latest.text) return;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: latest.text } });
  }, [file, text, view]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !problems) return;
    const inside = (at: number): number => Math.min(at, editor.state.doc.length);
    const marks = problems.map((it) => ({ ...it, from: inside(it.from), to: inside(it.to) }));
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems, view]);

  return <div class="editor" ref={parent} />;
}
