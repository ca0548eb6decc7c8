import { PhotonImage } from '@silvia-odwyer/photon-node';
import { imageDimensionsFromData } from 'image-dimensions';
import { expect, it } from 'vitest';
import { assistant, refusal, scripted } from './scripted.js';

const showing = (...urls) => ({ type: 'message', role: 'user', content: urls.map((url) => ({ type: 'image', url })) });
const imagesIn = ({ body }) =>
  body.messages.flatMap(({ content }) => content.flatMap(({ source }) => source?.data ?? []));
const sizeOf = (data) => imageDimensionsFromData(new Uint8Array(Buffer.from(data, 'base64')));

function picture(width, height, type = 'png') {
  const image = new PhotonImage(new Uint8Array(width * height * 4).fill(200), width, height);
  const bytes = type === 'png' ? image.get_bytes() : image.get_bytes_jpeg(80);
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

it('an image over the limits is scaled down, and the others go as they are', async () => {
  const small = picture(10, 10);
  const heavy = `data:image/png;base64,${Buffer.concat([Buffer.from(small.split(',')[1], 'base64'), Buffer.alloc(4e6)]).toString('base64')}`;
  const model = await scripted('messages');
  await model.ask({ items: [showing(picture(9000, 45), picture(20, 4000, 'jpeg'), heavy, small)] });
  const sent = imagesIn(model.requests[0]);
  expect(sent.map(sizeOf)).toMatchObject([
    { width: 2000, height: 10 },
    { height: 2000, type: 'jpeg' },
    { width: 10 },
    {},
  ]);
  expect(model.requests[0].raw.length).toBeLessThan(50_000);
  expect(sent[3]).toBe(small.split(',')[1]);
});

it('an image that the server cannot process costs no other', async () => {
  const picky = (request) => (imagesIn(request).includes('BAD0') ? refusal(400, 'Could not process image') : 'ok');
  const model = await scripted('messages', [], {}, picky);
  const url = (data) => `data:image/png;base64,${data}`;
  const items = [showing(url('OLD0')), assistant('Seen.'), showing(url('BAD0'), url('NEW0'))];
  const answer = await model.ask({ items });
  expect([answer.droppedImages, answer.refusedImage]).toEqual([
    undefined,
    expect.stringContaining('Could not process'),
  ]);
  await model.ask({ items });
  expect(model.requests.slice(2).map(imagesIn)).toEqual(Array(2).fill(['OLD0', 'NEW0']));
});
