import type { AstroGlobal } from 'astro';
import { submitPageForm } from './page-form.ts';

/** The two steps of listing a feed: a preview, then the confirmation that leads to its page. */
export async function submitRegistration(page: AstroGlobal) {
  const { podcasts } = page.locals.api;
  const form = await submitPageForm(page, async ({ feed_url, confirmed }) =>
    confirmed
      ? { podcast: await podcasts.register(feed_url) }
      : { preview: await podcasts.preview(feed_url) },
  );
  const { podcast, preview } = form.result ?? {};
  return { form, preview, nextPath: podcast && `/programs/${podcast.program_id}/manage` };
}
