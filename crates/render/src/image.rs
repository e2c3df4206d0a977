//! Pictures in the formats that every back end can show.

use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A larger picture would take over 250 MB to decode.
const MAX_PIXELS: u64 = 64_000_000;
const JPEG_QUALITY: u8 = 90;
const DAMAGED: &str = "its file is damaged";

/// The left, top, right and bottom edges of a part of a picture, in pixels.
pub type Window = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Png,
    Gif,
    /// With its number of colour channels.
    Jpeg(u8),
}

/// A picture as its file has it. It is decoded only for as long as a back end needs it.
#[derive(Debug)]
pub struct Image {
    pub bytes: Arc<[u8]>,
    pub encoding: Encoding,
    pub width: u32,
    pub height: u32,
}

impl Image {
    /// The picture, or what keeps it from being drawn.
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, &'static str> {
        let (encoding, width, height) = match *bytes {
            [0x89, b'P', b'N', b'G', ..] => {
                let mut decoder = png::Decoder::new(Cursor::new(&bytes[..]));
                let (width, height) = decoder.read_header_info().map_err(|_| DAMAGED)?.size();
                (Encoding::Png, width, height)
            }
            [0xFF, 0xD8, ..] => {
                let mut decoder = jpeg_decoder(&bytes);
                let info =
                    decoder.decode_headers().ok().and_then(|()| decoder.info()).ok_or(DAMAGED)?;
                (Encoding::Jpeg(info.components), info.width.into(), info.height.into())
            }
            [b'G', b'I', b'F', ..] => {
                let decoder = gif::Decoder::new(&bytes[..]).map_err(|_| DAMAGED)?;
                (Encoding::Gif, decoder.width().into(), decoder.height().into())
            }
            _ => return Err("only PNG, JPEG and GIF pictures are drawn"),
        };
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err("it has over 64 million pixels");
        }
        let image = Self { bytes, encoding, width, height };
        // A JPEG decoder shows what it can of a damaged file; the others fail.
        let is_sound = matches!(encoding, Encoding::Jpeg(_)) || image.decode().is_some();
        if is_sound && width > 0 && height > 0 { Ok(image) } else { Err(DAMAGED) }
    }

    /// The whole pixels that are left when these shares are cut from the four sides. At least one is.
    pub fn window(&self, [left, top, right, bottom]: [f32; 4]) -> Window {
        let span = |size: u32, before: f32, after: f32| {
            let pixels = |share: f32| (share * size as f32).round() as u32;
            let start = pixels(before).min(size - 1);
            (start, size.saturating_sub(pixels(after)).max(start + 1))
        };
        let (left, right) = span(self.width, left, right);
        let (top, bottom) = span(self.height, top, bottom);
        [left, top, right, bottom]
    }

    /// A file of only that part, so that what was cropped away cannot be got from an output.
    pub fn cropped(&self, [left, top, right, bottom]: Window) -> Result<Self, &'static str> {
        let (width, height) = (right - left, bottom - top);
        let pixels = self.decode().ok_or(DAMAGED)?;
        let rows = pixels.chunks(self.width as usize).take(bottom as usize).skip(top as usize);
        let samples = rows.map(|row| row[left as usize..right as usize].as_flattened());
        let samples = samples.collect::<Vec<_>>().concat();
        let mut file = Vec::new();
        let encoding = if let Encoding::Jpeg(_) = self.encoding {
            jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY)
                .encode(&samples, width as u16, height as u16, jpeg_encoder::ColorType::Rgba)
                .map_err(|_| DAMAGED)?;
            Encoding::Jpeg(3)
        } else {
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
            let written = encoder.write_header().and_then(|mut it| it.write_image_data(&samples));
            written.map_err(|_| DAMAGED)?;
            Encoding::Png
        };
        Ok(Self { bytes: file.into(), encoding, width, height })
    }

    /// Red, green, blue and alpha of each pixel, row by row.
    pub fn decode(&self) -> Option<Vec<[u8; 4]>> {
        let count = self.width as usize * self.height as usize;
        let samples = match self.encoding {
            Encoding::Png => {
                let limits = png::Limits { bytes: 8 * MAX_PIXELS as usize };
                let mut decoder =
                    png::Decoder::new_with_limits(Cursor::new(&self.bytes[..]), limits);
                decoder.set_transformations(png::Transformations::normalize_to_color8());
                let mut reader = decoder.read_info().ok()?;
                let mut samples = vec![0; reader.output_buffer_size()?];
                reader.next_frame(&mut samples).ok()?;
                samples
            }
            Encoding::Jpeg(_) => jpeg_decoder(&self.bytes).decode().ok()?,
            Encoding::Gif => self.first_frame()?,
        };
        let channels =
            samples.len().checked_div(count).filter(|channels| (1..=4).contains(channels))?;
        let pixels = samples.chunks_exact(channels).take(count).map(|pixel| match *pixel {
            [gray] => [gray, gray, gray, 255],
            [gray, alpha] => [gray, gray, gray, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        });
        Some(pixels.collect())
    }

    fn first_frame(&self) -> Option<Vec<u8>> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let mut decoder = options.read_info(&self.bytes[..]).ok()?;
        let frame = decoder.read_next_frame().ok()??;
        let stride = 4 * self.width as usize;
        let mut samples = vec![0; stride * self.height as usize];
        let rows = frame.buffer.chunks_exact(4 * usize::from(frame.width.max(1)));
        for (y, row) in (usize::from(frame.top)..).zip(rows) {
            let start = y * stride + 4 * usize::from(frame.left);
            samples.get_mut(start..start + row.len())?.copy_from_slice(row);
        }
        Some(samples)
    }

    /// The file as a `data:` address.
    pub fn data_url(&self) -> String {
        let kind = match self.encoding {
            Encoding::Png => "png",
            Encoding::Gif => "gif",
            Encoding::Jpeg(_) => "jpeg",
        };
        let data = base64::engine::general_purpose::STANDARD.encode(&self.bytes);
        format!("data:image/{kind};base64,{data}")
    }
}

fn jpeg_decoder(bytes: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(Cursor::new(bytes), options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cropped_photograph_stays_a_jpeg_of_only_that_part() {
        let row = [[0; 16], [255; 16]].concat();
        let mut file = Vec::new();
        let encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
        encoder.encode(&row.repeat(8), 32, 8, jpeg_encoder::ColorType::Luma).unwrap();
        let whole = Image::new(file.into()).unwrap();
        let part = whole.cropped(whole.window([0.5, 0.0, 0.0, 0.25])).unwrap();
        let part = Image::new(part.bytes).unwrap();
        assert_eq!((part.encoding, part.width, part.height), (Encoding::Jpeg(3), 16, 6));
        assert!(part.decode().unwrap().as_flattened().iter().all(|&sample| sample > 250));
        assert_eq!(whole.window([2.0, -1.0, 2.0, f32::NAN]), [31, 0, 32, 8]);
    }
}
