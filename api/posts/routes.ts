import { PICTURE_FILE } from '../media/index.ts';
import { pageOf } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { renderMarkdown } from '../platform/markdown.ts';
import { HOUR_MS } from '../platform/units.ts';
import { createPost, deletePost, updatePost } from './posts.ts';
import { getPost, listPosts } from './queries.ts';
import {
  newPostSchema,
  postChangesSchema,
  postFilter,
  postSchema,
  previewSchema,
} from './schemas.ts';

export const routes = [
  route({
    method: 'get',
    path: '/posts',
    summary: "Posts: everyone's, one member's or the announcements",
    access: 'anyone',
    query: postFilter,
    response: pageOf(postSchema),
    handle: ({ platform, viewer, query }) => listPosts(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/posts/{id}',
    summary: 'A post',
    access: 'anyone',
    response: postSchema,
    handle: ({ platform, viewer, params }) => getPost(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/posts',
    summary: "Publish a post. An admin's is an announcement",
    access: 'verified',
    rateLimit: { name: 'post', hits: 20, windowMs: HOUR_MS },
    body: newPostSchema,
    file: PICTURE_FILE,
    status: 201,
    response: postSchema,
    handle: ({ platform, viewer, body, file }) => createPost(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/posts/preview',
    summary: "A post's text as it would appear",
    access: 'verified',
    body: previewSchema,
    response: postSchema.pick({ body_html: true }),
    handle: ({ body }) => ({ body_html: renderMarkdown(body.body).html }),
  }),
  route({
    method: 'post',
    path: '/posts/{id}',
    summary: 'Change the given fields of my post',
    access: 'verified',
    body: postChangesSchema,
    file: PICTURE_FILE,
    response: postSchema,
    handle: ({ platform, viewer, params, body, file }) =>
      updatePost(platform, viewer, params.id, body, file),
  }),
  route({
    method: 'delete',
    path: '/posts/{id}',
    summary: 'Delete a post, as its author or an admin',
    access: 'member',
    handle: ({ platform, viewer, params }) => deletePost(platform.db, viewer, params.id),
  }),
];
