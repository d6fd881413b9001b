declare module '*?chunk-url' {
  const url: string;
  export default url;
}

declare const EARLY_SCRIPT: string;
declare const EMBED_SCRIPT: string;

declare namespace App {
  interface Locals {
    /** From the front door: the way to the API, on behalf of this visitor's address. */
    fetchApi(path: string, init?: RequestInit): Promise<Response>;
    /** The page fills in its route's pattern, for the metrics. */
    visit: { requestId: string; route?: string };
    /** Has a guest's page cached, and gives the answer to send. */
    keepPage(
      page: Response,
      validity: { site: import('./lib/api/types.ts').Site; lifetimeMs?: number },
    ): Promise<Response>;
    /** The Link header that names the script which every page runs. */
    scriptLink?: string;
    logError(error: unknown, message: string): void;
    api: import('./lib/api/calls.ts').Api;
    site: import('./lib/api/types.ts').Site;
    user: import('./lib/api/types.ts').Account | null;
    /** Cookies that the API set during this request, for the browser. */
    apiCookies: string[];
    csrfToken: string | undefined;
    /** The fields of a POST whose CSRF token has been checked. */
    posted?: Record<string, string>;
    /** What the error page shows. */
    failure?: { status: number; message?: string };
  }
}
