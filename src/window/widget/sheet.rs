//! The widget that shows a picture and takes the mouse over it.
//!
//! The software renderer repaints only what changed, so a sheet keeps its picture's shapes cached,
//! and draws what follows the mouse as a few blocks and labels on a layer above them.

use std::cell::{Ref, RefCell};

use iced::advanced::text::Renderer as _;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{
    Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, renderer, text,
};
use iced::widget::canvas::{Cache, Frame, Geometry};
use iced::{Element, Event, Length, Rectangle, Renderer, Theme, Transformation, keyboard};
use oblong::present::figure::{
    Color, ExportedPicture, Figure, Picture, Point, Shape, Size, Vector, distance,
};
use plotters::coord::Shift;
use plotters::element::{PathElement, Polygon};
use plotters::style::{RGBAColor, ShapeStyle};
use plotters_iced::{Chart, ChartBuilder, DrawingArea, DrawingBackend};

use super::theme::{iced_font, rgba};

/// A press that moves less than this is a click.
const SLOP: f32 = 4.0;
const PIXELS_IN_A_NOTCH: f32 = 40.0;

/// A picture with its last painting. To change it, make another.
pub struct Painted<P> {
    pub picture: P,
    figure: RefCell<(Size, Figure)>,
    geometry: Cache,
}

/// Put to each sheet in turn, so that a picture is painted again only when it is asked for.
#[derive(Default)]
pub(super) struct IsWanted(pub bool);

/// What the mouse did, in the sheet's own pixels.
#[derive(Debug, Clone, Copy)]
pub enum Input {
    Hover(Point),
    Leave,
    Click(Point),
    DoubleClick(Point),
    Drag {
        from: Point,
        to: Point,
    },
    Drop,
    /// In notches of the wheel.
    Wheel {
        at: Point,
        by: Vector,
    },
}

type Listener<'a, M> = Box<dyn Fn(Input, Size) -> Option<M> + 'a>;
/// Is handed the mouse's place, if it is over the sheet.
type Overlay<'a> = Box<dyn Fn(Size, Option<Point>) -> Figure + 'a>;

pub struct Sheet<'a, P, M> {
    painted: &'a Painted<P>,
    size: iced::Size<Length>,
    overlay: Option<Overlay<'a>>,
    title: Option<Box<dyn Fn() -> String + 'a>>,
    listener: Option<Listener<'a, M>>,
    pointer: Box<dyn Fn(Point, Size) -> mouse::Interaction + 'a>,
}

#[derive(Default)]
struct Mouse {
    is_over: bool,
    pressed_at: Option<Point>,
    is_dragging: bool,
    last_click: Option<mouse::Click>,
    modifiers: keyboard::Modifiers,
}

impl<P: Picture> Painted<P> {
    pub fn new(picture: P) -> Painted<P> {
        Painted {
            picture,
            figure: RefCell::default(),
            geometry: Cache::new(),
        }
    }

    pub fn sheet<M>(&self, width: impl Into<Length>, height: impl Into<Length>) -> Sheet<'_, P, M> {
        let (size, pointer) = (
            iced::Size::new(width.into(), height.into()),
            Box::new(|_, _| mouse::Interaction::Crosshair),
        );
        Sheet {
            painted: self,
            size,
            overlay: None,
            title: None,
            listener: None,
            pointer,
        }
    }

    fn figure(&self, size: Size) -> Ref<'_, Figure> {
        if self.figure.borrow().0 != size {
            self.figure.replace((size, self.picture.paint(size)));
        }
        Ref::map(self.figure.borrow(), |painted| &painted.1)
    }
}

impl<P> Chart<()> for Painted<P> {
    type State = ();

    fn build_chart<B: DrawingBackend>(&self, _: &(), _: ChartBuilder<B>) {}

    fn draw_chart<B: DrawingBackend>(&self, _: &(), area: DrawingArea<B, Shift>) {
        // The screen's back end has no way to fail.
        let _ = plot(&self.figure.borrow().1, &area);
    }

    fn draw<R: plotters_iced::Renderer, F: Fn(&mut Frame)>(
        &self,
        renderer: &R,
        size: iced::Size,
        draw: F,
    ) -> Geometry {
        renderer.draw_cache(&self.geometry, size, draw)
    }
}

impl<'a, P, M> Sheet<'a, P, M> {
    /// Only its blocks and labels are drawn.
    pub fn overlay(self, overlay: impl Fn(Size, Option<Point>) -> Figure + 'a) -> Self {
        Sheet {
            overlay: Some(Box::new(overlay)),
            ..self
        }
    }

    /// A picture with a title can be taken away.
    pub fn titled(self, title: impl Fn() -> String + 'a) -> Self {
        Sheet {
            title: Some(Box::new(title)),
            ..self
        }
    }

    /// The mouse's shape at each place, where it should not be the crosshair.
    pub fn pointer(self, pointer: impl Fn(Point, Size) -> mouse::Interaction + 'a) -> Self {
        Sheet {
            pointer: Box::new(pointer),
            ..self
        }
    }

    pub fn on_input(self, listener: impl Fn(Input, Size) -> Option<M> + 'a) -> Self {
        Sheet {
            listener: Some(Box::new(listener)),
            ..self
        }
    }
}

impl Mouse {
    fn read(
        &mut self,
        event: &mouse::Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Input> {
        let over = mouse_in(bounds, cursor);
        match (*event, self.pressed_at) {
            (mouse::Event::ButtonPressed(mouse::Button::Left), _) => {
                self.pressed_at = over;
                None
            }
            (mouse::Event::CursorMoved { .. }, Some(from)) => {
                let to = cursor
                    .land()
                    .position_from(bounds.position())
                    .map(|at| Point::new(at.x, at.y))?;
                self.is_dragging |= distance(from, to) > SLOP;
                self.is_dragging.then_some(Input::Drag { from, to })
            }
            (mouse::Event::ButtonReleased(mouse::Button::Left), Some(at)) => {
                self.pressed_at = None;
                if std::mem::take(&mut self.is_dragging) {
                    return Some(Input::Drop);
                }
                let click =
                    mouse::Click::new(at.to_array().into(), mouse::Button::Left, self.last_click);
                let click = *self.last_click.insert(click);
                Some(if click.kind() == mouse::click::Kind::Double {
                    Input::DoubleClick(at)
                } else {
                    Input::Click(at)
                })
            }
            (mouse::Event::CursorMoved { .. } | mouse::Event::CursorLeft, None) => {
                let was_over = std::mem::replace(&mut self.is_over, over.is_some());
                over.map(Input::Hover).or(was_over.then_some(Input::Leave))
            }
            (mouse::Event::WheelScrolled { delta }, _) => {
                let by = match delta {
                    mouse::ScrollDelta::Lines { x, y } => Vector::new(x, y),
                    mouse::ScrollDelta::Pixels { x, y } => {
                        Vector::new(x, y) * (1.0 / PIXELS_IN_A_NOTCH)
                    }
                };
                Some(Input::Wheel {
                    at: over?,
                    by: if self.modifiers.shift() {
                        Vector::new(by.x + by.y, 0.0)
                    } else {
                        by
                    },
                })
            }
            _ => None,
        }
    }
}

impl<P: Picture, M> Widget<M, Theme, Renderer> for Sheet<'_, P, M> {
    fn size(&self) -> iced::Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Mouse>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(Mouse::default())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.size.width, self.size.height)
    }

    /// Lets whatever reads the window's text read a picture's too.
    fn operate(
        &mut self,
        _: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let bounds = snapped(layout);
        let overlay = self
            .overlay
            .as_ref()
            .map(|overlay| overlay(room_in(bounds), None))
            .unwrap_or_default();
        for label in self
            .painted
            .figure(room_in(bounds))
            .labels
            .iter()
            .chain(&overlay.labels)
        {
            operation.text(None, on_screen(label.bounds, bounds), &label.text);
        }
        let mut asked = IsWanted::default();
        operation.custom(None, bounds, &mut asked);
        if let Some(title) = self.title.as_ref().filter(|_| asked.0) {
            operation.custom(
                None,
                bounds,
                &mut ExportedPicture::new(title(), &self.painted.picture),
            );
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        _: &Rectangle,
    ) {
        let (state, bounds) = (tree.state.downcast_mut::<Mouse>(), snapped(layout));
        match (event, &self.listener) {
            (Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers)), _) => {
                state.modifiers = *modifiers
            }
            (Event::Mouse(event), Some(listener)) => {
                let Some(input) = state.read(event, bounds, cursor) else {
                    return;
                };
                shell.request_redraw();
                if let Some(message) = listener(input, room_in(bounds)) {
                    shell.publish(message);
                    // Or an enlarged window would scroll as the picture zooms.
                    if matches!(input, Input::Wheel { .. }) {
                        shell.capture_event();
                    }
                }
            }
            _ => {}
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        let over = mouse_in(snapped(layout), cursor).filter(|_| self.listener.is_some());
        over.map_or(mouse::Interaction::None, |at| {
            (self.pointer)(at, room_in(snapped(layout)))
        })
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let bounds = snapped(layout);
        let Some(visible) = bounds.intersection(viewport) else {
            return;
        };
        let figure = self.painted.figure(room_in(bounds));
        let scaled =
            Transformation::translate(bounds.x, bounds.y) * Transformation::scale(1.0 / FINENESS);
        renderer.with_transformation(scaled, |renderer| {
            let fine = layout::Node::new(bounds.size() * FINENESS);
            plotters_iced_draw(renderer, self.painted, Layout::new(&fine));
        });

        if !figure.labels.is_empty() {
            renderer.with_layer(visible, |renderer| write_labels(renderer, &figure, bounds));
        }
        if let Some(overlay) = &self.overlay {
            let figure = overlay(room_in(bounds), mouse_in(bounds, cursor));
            renderer.with_layer(visible, |renderer| {
                for shape in &figure.shapes {
                    if let Shape::Block(block, color) = *shape {
                        renderer.fill_quad(
                            renderer::Quad {
                                bounds: on_screen(block, bounds),
                                ..Default::default()
                            },
                            rgba(color),
                        );
                    }
                }
                write_labels(renderer, &figure, bounds);
            });
        }
    }
}

/// The crate draws only through its own widget, which cannot take the mouse, so one is made for the
/// moment.
fn plotters_iced_draw<P>(renderer: &mut Renderer, painted: &Painted<P>, layout: Layout<'_>) {
    let chart: Element<'_, ()> = plotters_iced::ChartWidget::new(painted).into();
    let (tree, style) = (Tree::new(&chart), renderer::Style::default());
    let cursor = mouse::Cursor::Unavailable;
    chart.as_widget().draw(
        &tree,
        renderer,
        &Theme::Light,
        &style,
        layout,
        cursor,
        &layout.bounds(),
    );
}

fn write_labels(renderer: &mut Renderer, figure: &Figure, sheet: Rectangle) {
    for label in &figure.labels {
        let bounds = on_screen(label.bounds, sheet);
        // Clipped tightly, or the software renderer would write it again for every change anywhere.
        let clip = bounds.expand(1.0);
        let text = text::Text {
            content: label.text.clone(),
            bounds: clip.size(),
            size: label.pen.size.into(),
            line_height: text::LineHeight::default(),
            font: iced_font(label.pen.font),
            align_x: text::Alignment::Left,
            align_y: iced::alignment::Vertical::Top,
            shaping: text::Shaping::default(),
            wrapping: text::Wrapping::None,
        };
        renderer.fill_text(text, bounds.position(), rgba(label.pen.color), clip);
    }
}

fn on_screen(area: oblong::present::figure::Rectangle, sheet: Rectangle) -> Rectangle {
    Rectangle {
        x: area.min_x() + sheet.x,
        y: area.min_y() + sheet.y,
        width: area.width(),
        height: area.height(),
    }
}

fn room_in(sheet: Rectangle) -> Size {
    Size::new(sheet.width, sheet.height)
}

fn mouse_in(sheet: Rectangle, cursor: mouse::Cursor) -> Option<Point> {
    cursor.position_in(sheet).map(|at| Point::new(at.x, at.y))
}

fn snapped(layout: Layout<'_>) -> Rectangle {
    let Rectangle {
        x,
        y,
        width,
        height,
    } = layout.bounds();
    Rectangle {
        x: x.round(),
        y: y.round(),
        width: width.floor(),
        height: height.floor(),
    }
}

impl<'a, P: Picture, M: 'a> From<Sheet<'a, P, M>> for Element<'a, M> {
    fn from(sheet: Sheet<'a, P, M>) -> Self {
        Element::new(sheet)
    }
}

/// Plotters works in whole numbers, so it is handed this many to a pixel, and the result is scaled
/// down.
const FINENESS: f32 = 8.0;

/// Draws the shapes at `FINENESS` times their size.
fn plot<B: DrawingBackend>(
    figure: &Figure,
    area: &DrawingArea<B, Shift>,
) -> Result<(), plotters::drawing::DrawingAreaErrorKind<B::ErrorType>> {
    let fine = |point: Point| {
        (
            (point.x * FINENESS).round() as i32,
            (point.y * FINENESS).round() as i32,
        )
    };
    let style = |color: Color, width: f32| {
        let [red, green, blue] = color.rgb;
        ShapeStyle {
            color: RGBAColor(red, green, blue, color.alpha.into()),
            filled: true,
            stroke_width: (width * FINENESS) as u32,
        }
    };
    let path = |points: &[Point]| points.iter().copied().map(fine).collect::<Vec<_>>();
    figure.shapes.iter().try_for_each(|shape| match shape {
        Shape::Block(block, color) => {
            let corners = [block.min(), block.max()].map(fine);
            area.draw(&plotters::element::Rectangle::new(
                corners,
                style(*color, 0.0),
            ))
        }
        Shape::Line(points, width, color) => {
            area.draw(&PathElement::new(path(points), style(*color, *width)))
        }
        Shape::Polygon(points, color) => area.draw(&Polygon::new(path(points), style(*color, 0.0))),
    })
}
