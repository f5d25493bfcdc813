import { element, ROOT } from "./page";
import { announceNewVersion, hasOtherVersionsData, VERSION } from "./version";

/** As builder/outputs/site/search_index.py writes it. */
export interface Indexed {
  url: string;
  title: string;
  kind: string;
  text: string;
  /** It is a word of the glossary. */
  defines?: boolean;
}

let loading: Promise<Indexed[]> | undefined;

/** The text of every page, loaded when first needed. It comes as a script, since fetch() fails from disk. */
export function siteIndex(): Promise<Indexed[]> {
  loading ??= new Promise((resolve, reject) => {
    const script = element("script", { src: `${ROOT}assets/site-index.js?v=${VERSION}` });
    script.onload = script.onerror = () => {
      const index = Reflect.get(window, "SITE_INDEX");
      if (hasOtherVersionsData()) announceNewVersion();
      else if (index) return resolve(index);
      loading = undefined; // so that the next search tries again
      reject(new Error("no index"));
    };
    document.head.append(script);
  });
  return loading;
}
