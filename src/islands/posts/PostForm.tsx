import { TextInput } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import type { Post } from '../../lib/api/calls/posts.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { PictureField, pictureFields, type PictureChoice } from '../studio/PictureField.tsx';
import { DeleteButton } from '../studio/DeleteButton.tsx';
import { NotesField } from '../studio/NotesField.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';

type PostValues = Pick<Post, 'title' | 'body'> & { picture: PictureChoice; picture_alt: string };

interface Props {
  /** Left out when writing a new one. */
  post?: Post;
}

export default function PostForm({ post }: Props) {
  const { form, submission, leave } = useApiForm<PostValues>({
    initialValues: {
      title: post?.title ?? '',
      body: post?.body ?? '',
      picture: 'keep',
      picture_alt: post?.picture?.alt ?? '',
    },
    required: () => ['title', 'body'],
    async send(values) {
      const fields = toFormData({ ...values, ...pictureFields(values.picture, 'picture') });
      const { id } = await (post ? api.posts.update(post.id, fields) : api.posts.create(fields));
      return `/posts/${id}`;
    },
  });
  const { picture } = form.values;
  const hasPicture = picture instanceof File || (picture === 'keep' && Boolean(post?.picture));

  const deleteButton = post && (
    <DeleteButton
      label="Delete post"
      onConfirm={() => api.posts.delete(post.id).then(() => leave('/posts'))}
    >
      “<bdi>{post.title}</bdi>” goes{post.picture && ', with its picture'}.
    </DeleteButton>
  );

  return (
    <StudioForm
      submission={submission}
      submitLabel={post ? 'Save changes' : 'Publish'}
      otherAction={deleteButton}
    >
      <TextInput label="Title" dir="auto" {...form.getInputProps('title')} />
      <NotesField
        label="Text"
        rows={10}
        render={api.posts.preview}
        {...form.getInputProps('body')}
      />
      <PictureField
        label="Picture"
        saved={post?.picture ?? undefined}
        description="Optional. It appears above the text, in its own shape."
        {...form.getInputProps('picture')}
      />
      {hasPicture && (
        <TextInput
          label="What the picture shows"
          description="Read out to those who cannot see it."
          dir="auto"
          {...form.getInputProps('picture_alt')}
        />
      )}
    </StudioForm>
  );
}
