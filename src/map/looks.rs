//! The keys of a texture's table and of `[sky]`.

use super::form::Form;
use super::key::keyed;
use crate::limits::{ANGLE, COORDINATE, EXPOSURE, SKY_REPEAT, TEXTURE_SIDE};
use crate::sky::{Convention, Filter, Layout, Sky, SkyOptions};
use crate::texture::{Peg, Placement, Sheet};

keyed!(Sheet {
    /// The part of the image to use, as [x, y, width, height] in pixels.
    rect => Form::Rect;
    /// How many frames of animation the image has, from left to right.
    frames => Form::Count(1..=TEXTURE_SIDE);
    /// How many frames show each second.
    fps => Form::Number(0.0..=1000.0);
    /// 8 for rows that show a sprite from the front, and then turned clockwise by 45° each.
    facings => Form::Count(1..=8);
    /// Whether it is drawn at full brightness in any light.
    glow => Form::Flag;
    /// A colour that is see-through.
    transparent => Form::Color;
    /// Whether left and right are swapped.
    mirror => Form::Flag;
    /// The degrees by which it is turned clockwise.
    turn => Form::Turn;
});

keyed!(Placement {
    /// The units that one copy covers, across and down.
    size => Form::Pair;
    /// The units by which it is shifted, across and down.
    offset => Form::Pair;
    /// The units by which it moves each second, across and down.
    scroll => Form::Pair;
    /// Whether one copy is stretched over a pane, a door or the height of a wall.
    fit => Form::Flag;
    /// What the picture is fixed to on a vertical face, in place of the height 0.
    peg => Form::Choice(&Peg::NAMES), optional;
    /// The texel [x, y] that a sprite stands on, which also has it drawn at its own `size`.
    feet => Form::Pair, optional;
});

keyed!(SkyOptions {
    /// How the image covers the directions, if its shape is not to decide that.
    layout => Form::Choice(Layout::NAMES);
    /// How a cube's faces are turned, if their edges are not to decide that.
    convention => Form::Choice(Convention::NAMES);
    /// The stops by which a high dynamic range image is brightened.
    exposure => Form::Number(EXPOSURE);
});

keyed!(Sky {
    /// How the image's texels are blended.
    filter => Form::Choice(Filter::NAMES);
    /// How many times a strip goes round.
    repeat => Form::Count(SKY_REPEAT);
    /// How far down the image the horizon lies, where 0.5 is its middle.
    horizon => Form::Number(COORDINATE);
    /// The degrees by which the sky is turned clockwise.
    rotate => Form::Number(ANGLE);
    /// The degrees by which it goes on turning each second.
    drift => Form::Number(ANGLE);
    /// Makes a cube a fixed box of this half-size around the map, so that it shifts as one walks.
    distance => Form::Positive, optional;
    /// A layer of cloud that is laid over the image.
    clouds => Form::Clouds, optional;
    /// The colour that tints the clouds.
    cloud_color => Form::Color, optional;
    /// The texture of the ground or the sea beyond the map.
    ground => Form::Texture, optional;
    /// The height of that ground.
    ground_height => Form::Number(COORDINATE);
});
