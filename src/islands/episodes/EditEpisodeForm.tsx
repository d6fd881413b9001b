import { api } from '../../lib/api/browser.ts';
import type { Episode } from '../../lib/api/types.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { DeleteButton } from '../studio/DeleteButton.tsx';
import {
  episodeFields,
  episodePath,
  episodeValues,
  requiredEpisodeValues,
} from './episode-values.ts';
import { EpisodeFields } from './EpisodeFields.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';

export default function EditEpisodeForm({ episode }: { episode: Episode }) {
  const { form, submission, leave } = useApiForm({
    initialValues: episodeValues(episode),
    required: requiredEpisodeValues,
    async send(values) {
      // Notes from a feed are its own HTML, which a round through Markdown would alter.
      const description =
        values.description === episode.description ? undefined : values.description;
      const saved = await api.episodes.update(
        toFormData({ ...episodeFields(values), description, id: episode.id }),
      );
      return episodePath(saved, episode.status === 'published');
    },
  });

  async function remove() {
    await api.episodes.delete(episode.id);
    await leave(`/programs/${episode.program_id}/manage`);
  }

  const deleteButton = (
    <DeleteButton label="Delete episode" onConfirm={remove}>
      “<bdi>{episode.title}</bdi>” and its audio go from the site and the feed.
    </DeleteButton>
  );

  return (
    <StudioForm submission={submission} submitLabel="Save changes" otherAction={deleteButton}>
      <EpisodeFields form={form} status={form.values.status} episode={episode} />
    </StudioForm>
  );
}
