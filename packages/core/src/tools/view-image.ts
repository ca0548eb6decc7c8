import { resolve } from 'node:path';
import { defineTool, type Tool } from '@epiphany/protocol';
import { type Blobs, readAttachment, storeImage } from '@epiphany/rollout';
import { asCommandsWrote } from '@epiphany/sandbox';
import { v7 as newId } from 'uuid';
import * as z from 'zod';
import type { ReadGuard } from './apply-patch.js';

const input = z.object({ path: z.string() });

export const viewImageTool = (guard: ReadGuard, blobs: Blobs): Tool =>
  defineTool({
    name: 'view_image',
    description: 'Look at a PNG, JPEG, GIF or WebP file.',
    input,
    onlyReads: () => true,
    async run(args, context) {
      const path = resolve(context.cwd, args.path);
      guard()(path);
      const image = storeImage(blobs, readAttachment(asCommandsWrote(path)), path);
      await context.completeItem({ type: 'imageView', id: newId(), path });
      return { output: `The image ${args.path} is attached.`, images: [image] };
    },
  });
