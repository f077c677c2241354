import type { JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Button } from "../../generated/pocketlud_web_player";
import { Connection, SIDE } from "./connection";
import { buttonOfKey, watchGamepads } from "./controls";
import "./handheld.css";
import type { Setup } from "./handheld.worker";

const DPAD: Button[] = ["Up", "Left", "Right", "Down"];
const FACE: Button[] = ["X", "Y", "A", "B"];

interface Props {
  /** Another one switches the handheld off and on. */
  setup: Setup;
  onSaves?: (saves: Uint8Array) => void;
}

/** The firmware in a picture of a handheld. */
export function Handheld({ setup, onSaves }: Props): JSX.Element {
  const [shell, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const connection = useMemo(() => new Connection(), []);
  const [starts, setStarts] = useState(0);
  // After a crash it goes on from its latest saves, as a real one does.
  const flash = useMemo(() => ({ saves: setup.saves }), [setup]);

  useEffect(() => {
    if (!canvas.current) return;
    const controller = new AbortController();
    connection.switchOn({ ...setup, ...flash }, canvas.current, (saves) => {
      flash.saves = saves;
      onSaves?.(saves);
    });
    watchGamepads((buttons) => connection.hold("gamepad", ...buttons), controller.signal);
    shell.current?.focus();
    return () => {
      controller.abort();
      connection.switchOff();
    };
  }, [canvas, connection, flash, onSaves, setup, shell, starts]);

  const status = connection.status.value;
  const press = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const { key, code, target, ctrlKey, metaKey, altKey } = event;
    const isForButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
    if (ctrlKey || metaKey || altKey || isForButton) return;
    const isTyping = status?.screen === "Library";
    const button = buttonOfKey(key, isTyping);
    if (button) connection.hold(code, button);
    else if (isTyping && /^[\p{L}\p{N}]$/u.test(key)) connection.typeLetter(key);
    else if (key !== " ") return;
    event.preventDefault();
  };
  const point = (event: TargetedMouseEvent<HTMLElement>, isPress: boolean): void => {
    const pixel = (offset: number): number => (offset * SIDE) / event.currentTarget.clientWidth;
    connection.point(pixel(event.offsetX), pixel(event.offsetY), isPress);
  };
  const key = (button: Button): JSX.Element => (
    <button
      class={`${button.toLowerCase()} ${connection.held.value.includes(button) ? "held" : ""}`}
      aria-label={button}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        connection.hold(`pointer ${event.pointerId}`, button);
      }}
      onLostPointerCapture={(event) => connection.hold(`pointer ${event.pointerId}`)}
      // The keyboard stays with the handheld, and not with this button.
      onMouseDown={(event) => {
        event.preventDefault();
        shell.current?.focus({ preventScroll: true });
      }}
      onClick={(event) => event.detail === 0 && connection.tap(button)}
    >
      {FACE.includes(button) && button}
    </button>
  );

  return (
    <div class="cradle">
      {connection.failure.value && (
        <p role="alert" class="failure">
          <span>{connection.failure.value}</span>
          <button onClick={() => setStarts(starts + 1)}>Switch on again</button>
        </p>
      )}
      <div
        ref={shell}
        class="handheld"
        role="application"
        aria-label="Handheld"
        aria-busy={status?.busy ?? true}
        tabIndex={0}
        onKeyDown={press}
        onKeyUp={(event) => connection.hold(event.code)}
        onBlur={() => connection.releaseAll()}
        onContextMenu={(event) => event.preventDefault()}
      >
        <canvas
          ref={canvas}
          width={SIDE}
          height={SIDE}
          role="img"
          aria-label="Screen"
          style={{ "--backlight": status?.backlight }}
          onPointerMove={(event) => event.pointerType === "mouse" && point(event, false)}
          onClick={(event) => point(event, true)}
          onMouseDown={(event) => event.button === 2 && connection.tap("B")}
        />
        <div class="dpad">{DPAD.map(key)}</div>
        <div class="face">{FACE.map(key)}</div>
      </div>
      <p class="unseen" role="status" aria-label="On the screen" data-screen={status?.screen}>
        {[status?.title, status?.text].filter(Boolean).join(": ")}
      </p>
      <p class="legend">
        Click the screen, or use a gamepad or the arrows. A: <kbd>Enter</kbd>, B: <kbd>Esc</kbd>, X:{" "}
        <kbd>F1</kbd>, Y: <kbd>F2</kbd>, or in a game their letters. In the library, type a title.
      </p>
    </div>
  );
}
