// Which character a tab shows is in its address, so that Back works, and two tabs can show two.

import { useLayoutEffect, useState } from "preact/hooks";
import { best } from "../../shared/lists";
import { everySheet } from "../store/saves";

export const LIST = "all";

export function addressOf(id: string): string {
  return `?who=${id}`;
}

function inAddress(): string {
  const asked = new URLSearchParams(location.search).get("who");
  const id = asked ?? best(everySheet(), ({ changedAt }) => changedAt)?.id ?? LIST;
  if (!asked && id !== LIST) history.replaceState(null, "", addressOf(id) + location.hash);
  return id;
}

export function useAddress(): [string, (id: string) => void] {
  const [id, setId] = useState(inAddress);
  useLayoutEffect(() => {
    const follow = () => setId(inAddress());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  function open(next: string) {
    history.replaceState(null, "", addressOf(id));
    history.pushState(null, "", addressOf(next));
    setId(next);
    scrollTo(0, 0);
  }
  return [id, open];
}
