import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { empty, optionalFlag, optionalText, page } from '../shapes.js';

/** The handshake, and what a client asks about the server before it starts a thread. */
export const serverMethods = {
  initialize: request(
    () =>
      z.object({
        clientInfo: z.object({ name: z.string(), version: z.string() }),
        capabilities: z
          .object({ experimentalApi: optionalFlag(), optOutNotificationMethods: z.array(z.string()).nullish() })
          .nullish(),
      }),
    () =>
      z.object({ userAgent: z.string(), codexHome: z.string(), platformFamily: z.string(), platformOs: z.string() }),
  ),
  'account/read': request(empty, () => z.object({ requiresOpenaiAuth: z.boolean() })),
  'model/list': request(
    () => z.object({ modelProvider: optionalText() }),
    () =>
      page(
        z.object({
          id: z.string(),
          model: z.string(),
          displayName: z.string(),
          description: z.string(),
          hidden: z.boolean(),
          isDefault: z.boolean(),
          defaultReasoningEffort: z.string(),
          supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string(), description: z.string() })),
        }),
      ),
  ),
  'config/read': request(empty, () =>
    z.object({ config: z.record(z.string(), z.unknown()), origins: z.record(z.string(), z.unknown()) }),
  ),
  'configRequirements/read': request(empty, empty),
  'permissionProfile/list': request(empty, () =>
    page(z.object({ id: z.string(), description: z.string().nullable(), allowed: z.boolean() })),
  ),
  'skills/list': request(
    () => z.object({ cwds: z.array(z.string()).nullish() }),
    () =>
      z.object({
        data: z.array(
          z.object({
            cwd: z.string(),
            skills: z.array(
              z.object({
                name: z.string(),
                description: z.string(),
                path: z.string(),
                scope: z.enum(['user', 'repo']),
                enabled: z.boolean(),
              }),
            ),
            errors: z.array(z.object({ path: z.string(), message: z.string() })),
          }),
        ),
      }),
  ),

  ...experimental({
    /** Where the config is, and what is wrong with it. It answers even if the file does not load. */
    'config/epiphany/status': request(empty, () =>
      z.object({
        home: z.string(),
        path: z.string(),
        error: z.string().nullable(),
        /** Each key that has no effect, as `file:line: key`. */
        idleKeys: z.array(z.string()),
        mcpServers: z.array(z.string()),
      }),
    ),
    /** The model that a turn would use, or else the error that it would fail with. */
    'model/epiphany/resolve': request(
      () =>
        z.object({ modelProvider: optionalText(), model: optionalText(), cwd: optionalText(), probe: optionalFlag() }),
      () =>
        z.object({
          modelProvider: z.string(),
          model: z.string(),
          contextWindow: z.number().nullable(),
          /** With `probe`: the models that the provider's server lists. */
          served: z.array(z.string()).optional(),
        }),
    ),
  }),
};
