//! Writes small .psd and .psb files.

use std::io::Write;

use serde_json::{Value, json};

use super::asl::{block, counted, descriptor, key, unicode};
use super::text::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    Raw,
    Rle,
    Zip,
    Predicted,
}

#[derive(Clone)]
pub struct Design {
    pub size: [i32; 2],
    pub wide: bool,
    pub depth: u16,
    /// The colour mode, in which 1 is grey, 3 is RGB and 4 is CMYK. In CMYK, a pixel's fourth byte is both its black and its alpha.
    pub mode: u16,
    pub packing: Packing,
    pub profile: Vec<u8>,
    /// The program that saved the file, such as "Adobe Photoshop CS6".
    pub program: &'static str,
    /// The bytes of the tagged blocks that follow the layers, with their headers.
    pub blocks: Vec<u8>,
    /// The merged picture's pixels, which are repeated to fill it.
    pub merged: Vec<[u8; 4]>,
    /// The layers, bottom first.
    pub layers: Vec<Layer>,
}

#[derive(Clone)]
pub struct Layer {
    name: String,
    /// The x, y, width and height of the layer's pixels.
    pub area: [i32; 4],
    pixels: Vec<[u8; 4]>,
    pub blend: &'static str,
    pub opacity: u8,
    pub clipped: bool,
    pub hidden: bool,
    /// Whether the layer has no alpha channel, like Photoshop's Background.
    pub opaque: bool,
    pub ranges: Vec<u8>,
    /// The mask's area, its levels, and the bytes that follow its rectangle in the record.
    mask: Option<([i32; 4], Vec<u8>, Vec<u8>)>,
    blocks: Vec<(&'static str, Vec<u8>)>,
    children: Option<Vec<Layer>>,
}

fn sides([x, y, width, height]: [i32; 4]) -> Vec<u8> {
    [y, x, y + height, x + width].map(i32::to_be_bytes).concat()
}

fn sampled<T>([x, y, width, height]: [i32; 4], sample: impl Fn(i32, i32) -> T) -> Vec<T> {
    (0..width * height).map(|index| sample(x + index % width, y + index / width)).collect()
}

impl Layer {
    pub fn empty(name: &str) -> Self {
        Self::painted(name, [0; 4], |_, _| [0; 4])
    }

    pub fn solid(name: &str, area: [i32; 4], color: [u8; 4]) -> Self {
        Self::painted(name, area, |_, _| color)
    }

    /// Makes a layer whose colours come from `pixel`, which takes an x and a y on the canvas.
    pub fn painted(name: &str, area: [i32; 4], pixel: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        Self {
            name: name.into(),
            area,
            pixels: sampled(area, pixel),
            blend: "norm",
            opacity: 255,
            clipped: false,
            hidden: false,
            opaque: false,
            ranges: [0, 0, 255, 255].repeat(10),
            mask: None,
            blocks: Vec::new(),
            children: None,
        }
    }

    pub fn group(name: &str, children: impl Into<Vec<Self>>) -> Self {
        Self { blend: "pass", children: Some(children.into()), ..Self::empty(name) }
    }

    pub fn but(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn block(self, key: &'static str, bytes: &[u8]) -> Self {
        self.but(|layer| layer.blocks.push((key, bytes.into())))
    }

    pub fn described(self, key: &'static str, table: Value) -> Self {
        self.block(key, &counted(16, &descriptor(&table)))
    }

    pub fn effects(self, root: Value) -> Self {
        self.block("lfx2", &counted(0, &counted(16, &descriptor(&root))))
    }

    /// Gives the layer a painted mask. `settings` are the level outside the area, the flags, and whatever
    /// those announce.
    pub fn mask(self, area: [i32; 4], settings: &[u8], level: impl Fn(i32, i32) -> u8) -> Self {
        self.but(|layer| layer.mask = Some((area, sampled(area, level), settings.into())))
    }

    /// Gives the layer a vector mask. Its polygons are in fractions of the canvas, and each has an operation:
    /// 1 adds, and 2 subtracts.
    pub fn path(self, polygons: &[(i16, &[[f64; 2]])]) -> Self {
        let mut bytes = [3u32, 0].map(u32::to_be_bytes).concat();
        for (operation, corners) in polygons {
            bytes.extend([0, corners.len() as i16, *operation, 1].map(i16::to_be_bytes).concat());
            bytes.extend([0; 18]);
            for [x, y] in *corners {
                bytes.extend([0, 2]);
                bytes.extend(
                    [y, x].map(|part| ((part * f64::from(1 << 24)) as i32).to_be_bytes()).concat().repeat(3),
                );
            }
        }
        self.block("vmsk", &bytes)
    }

    pub fn text(self, text: &Type) -> Self {
        let mut settings = descriptor(
            &json!({ "Ornt": if text.vertical { "@Vrtc" } else { "@Hrzn" }, "bounds": text.bounds, "TextIndex": 0 }),
        );
        // One more item, of a type that JSON has no form for.
        settings[descriptor(&json!({})).len() - 1] += 1;
        settings.extend([key("EngineData"), b"tdta".into(), block(&text.engine_data())].concat());
        let matrix = text.matrix.map(f64::to_be_bytes).concat();
        let warp = descriptor(&text.warp);
        self.block(
            "TySh",
            &[
                &[0, 1],
                &matrix[..],
                &[0, 50],
                &counted(16, &settings),
                &[0, 1],
                &counted(16, &warp),
                &[0; 16],
            ]
            .concat(),
        )
    }
}

impl Design {
    pub fn new(width: i32, height: i32, layers: impl Into<Vec<Layer>>) -> Self {
        let size = [width, height];
        let layers = layers.into();
        Self {
            size,
            wide: false,
            depth: 8,
            mode: 3,
            packing: Packing::Rle,
            profile: Vec::new(),
            program: "",
            blocks: Vec::new(),
            merged: vec![[9; 4]],
            layers,
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut file =
            [b"8BPS\0".as_slice(), &[1 + u8::from(self.wide)], &[0; 7], &[self.colors() as u8]].concat();
        file.extend([height, width].map(i32::to_be_bytes).concat());
        file.extend([self.depth, self.mode, 0, 0].map(u16::to_be_bytes).concat());
        let resource = |id: u16, bytes: &[u8]| {
            [b"8BIM".as_slice(), &id.to_be_bytes(), &[0; 2], &block(bytes), &vec![0; bytes.len() % 2]]
                .concat()
        };
        let version = [vec![0, 0, 0, 1, 1], unicode(""), unicode(self.program)].concat();
        file.extend(block(&[resource(1039, &self.profile), resource(1057, &version)].concat()));

        let mut records = Vec::new();
        self.layers.iter().for_each(|layer| self.add_records(layer, &mut records));
        let count = (records.len() as i16).to_be_bytes().to_vec();
        let (heads, channels): (Vec<_>, Vec<_>) = records.into_iter().unzip();
        let mut layers = [count, heads.concat(), channels.concat()].concat();
        layers.resize(layers.len().next_multiple_of(4), 0);
        let layers = self.section(&layers);
        file.extend(self.section(&match self.depth {
            _ if self.layers.is_empty() => Vec::new(),
            16 => [self.section(&[]), block(&[]), b"8BIMLr16".into(), layers].concat(),
            _ => [layers, block(&[]), self.blocks.clone()].concat(),
        }));
        let pixels = self.merged.iter().cycle().take((width * height) as usize);
        let merged = (0..self.colors()).flat_map(|channel| pixels.clone().map(move |pixel| pixel[channel]));
        file.extend(self.packed(&merged.collect::<Vec<_>>(), width));
        file
    }

    fn colors(&self) -> usize {
        match self.mode {
            1 => 1,
            4 => 4,
            _ => 3,
        }
    }

    fn section(&self, body: &[u8]) -> Vec<u8> {
        [vec![0; if self.wide { 4 } else { 0 }], block(body)].concat()
    }

    /// Adds the records of `layer` and of any layers within it, each with the bytes of its channels.
    fn add_records(&self, layer: &Layer, records: &mut Vec<(Vec<u8>, Vec<u8>)>) {
        let mut blocks = layer.blocks.clone();
        if let Some(children) = &layer.children {
            self.add_records(&Layer::empty("</Layer group>").block("lsct", &[0, 0, 0, 3]), records);
            children.iter().for_each(|child| self.add_records(child, records));
            blocks.push(("lsct", counted(1, format!("8BIM{}", layer.blend).as_bytes())));
        }
        blocks.push(("luni", unicode(&layer.name)));
        let plane = |id: i16| {
            let levels: Vec<_> = layer.pixels.iter().map(|pixel| pixel[id.rem_euclid(4) as usize]).collect();
            (id, self.packed(&levels, layer.area[2]))
        };
        let mut channels: Vec<_> = (i16::from(layer.opaque) - 1..self.colors() as i16).map(plane).collect();
        channels.extend(layer.mask.iter().map(|(area, levels, _)| (-2, self.packed(levels, area[2]))));

        let mut head = [sides(layer.area), vec![0, channels.len() as u8]].concat();
        for (id, bytes) in &channels {
            head.extend(id.to_be_bytes());
            head.extend(&(bytes.len() as u64).to_be_bytes()[if self.wide { 0 } else { 4 }..]);
        }
        head.extend(format!("8BIM{:4}", layer.blend).bytes());
        head.extend([layer.opacity, layer.clipped.into(), u8::from(layer.hidden) * 2, 0]);
        let mask = layer
            .mask
            .iter()
            .flat_map(|(area, _, settings)| [sides(*area), settings.clone(), vec![0; 2]].concat());
        let mut extra = [block(&mask.collect::<Vec<_>>()), block(&layer.ranges), vec![0; 4]].concat();
        for (key, mut bytes) in blocks {
            bytes.resize(bytes.len().next_multiple_of(2), 0);
            extra.extend(format!("8BIM{key}").bytes().chain(block(&bytes)));
        }
        records.push((
            [head, block(&extra)].concat(),
            channels.into_iter().flat_map(|(_, bytes)| bytes).collect(),
        ));
    }

    fn packed(&self, levels: &[u8], width: i32) -> Vec<u8> {
        let row = |row: &[u8]| -> Vec<u8> {
            let sample = |x: usize| u16::from(row[x]) * if self.depth == 16 { 257 } else { 1 };
            let before =
                |x: usize| if self.packing == Packing::Predicted && x > 0 { sample(x - 1) } else { 0 };
            let samples = (0..row.len()).map(|x| sample(x).wrapping_sub(before(x)).to_be_bytes());
            samples.flat_map(|bytes| bytes.into_iter().skip(usize::from(self.depth != 16))).collect()
        };
        let rows: Vec<_> = levels.chunks(width.max(1) as usize).map(row).collect();
        let body = match self.packing {
            Packing::Raw => rows.concat(),
            Packing::Rle => {
                let rows: Vec<_> = rows.iter().map(|row| pack_bits(row)).collect();
                let lengths = rows.iter().map(|row| (row.len() as u32).to_be_bytes());
                let lengths = lengths.flat_map(|bytes| bytes.into_iter().skip(if self.wide { 0 } else { 2 }));
                lengths.chain(rows.concat()).collect()
            }
            Packing::Zip | Packing::Predicted => {
                let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
                encoder.write_all(&rows.concat()).unwrap();
                encoder.finish().unwrap()
            }
        };
        [vec![0, self.packing as u8], body].concat()
    }
}

fn pack_bits(row: &[u8]) -> Vec<u8> {
    let piece = |piece: &[u8]| {
        let is_run = piece.len() > 1 && piece.iter().all(|&byte| byte == piece[0]);
        if is_run {
            vec![(257 - piece.len()) as u8, piece[0]]
        } else {
            [&[piece.len() as u8 - 1], piece].concat()
        }
    };
    row.chunks(32).flat_map(piece).collect()
}
