// The address's fragment says which page is open, so that any static host can serve them all.

import { useEffect, useState } from "preact/hooks";

/** `#page/rest` or `#page?rest`. */
export interface Route {
  page: string;
  rest: string;
}

function current(): Route {
  const [, page, rest] = /^#?([^/?]*).?(.*)$/s.exec(location.hash) ?? [];
  return { page: page || "play", rest: rest ?? "" };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
