//! What the game calls its buildings and platforms, by how their ids start. The first start that fits counts.
//!
//! The game calls splitters and mergers belts too, and has a name for each logic gate and simulated machine.

const BUILDINGS: [(&str, &str); 46] = [
    ("BeltDefault", "Conveyor Belt"),
    ("BeltReader", "Belt Reader"),
    ("BeltFilter", "Belt Filter"),
    ("BeltPortSender", "Belt Launcher"),
    ("BeltPortReceiver", "Belt Catcher"),
    ("Lift", "Conveyor Lift"),
    ("SplitterOverflow", "Overflow Splitter"),
    ("Splitter", "Splitter"),
    ("Merger", "Merger"),
    ("Trash", "Trash"),
    ("Label", "Label"),
    ("Extractor", "Extractor"),
    ("RotatorOneQuadCCW", "90° CCW Rotator"),
    ("RotatorOneQuad", "90° CW Rotator"),
    ("RotatorHalf", "180° Rotator"),
    ("CutterHalf", "Half Destroyer"),
    ("Cutter", "Cutter"),
    ("HalvesSwapper", "Swapper"),
    ("StackerStraight", "Stacker"),
    ("Stacker", "Stacker (Bent)"),
    ("PinPusher", "Pin Pusher"),
    ("Painter", "Painter"),
    ("CrystalGenerator", "Crystal Generator"),
    ("Mixer", "Color Mixer"),
    ("Pump", "Pump"),
    ("PipeGate", "Pipe Gate"),
    ("PipeUp", "Vertical Pipe"),
    ("Pipe2Up", "Vertical Pipe"),
    ("Pipe", "Pipe"),
    ("FluidPortSender", "Fluid Launcher"),
    ("FluidPortReceiver", "Fluid Catcher"),
    ("FluidStorage", "Fluid Tank"),
    ("SandboxItem", "Item Producer"),
    ("SandboxFluid", "Fluid Producer"),
    ("WireGlobalTransmitter", "Operator Signal Receiver"),
    ("WireTransmitterSender", "Signal Transmitter"),
    ("WireTransmitterReceiver", "Signal Receiver"),
    ("Wire", "Wire"),
    ("ControlledSignalReceiver", "Global Signal Receiver"),
    ("ControlledSignal", "Global Signal Transmitter"),
    ("VirtualAnalyzer", "Shape Analyzer"),
    ("Virtual", "Simulated Machine"),
    ("LogicGate", "Logic Gate"),
    ("Button", "Button"),
    ("ConstantSignal", "Signal Producer"),
    ("Display", "Display"),
];

const PLATFORMS: [(&str, &str); 21] = [
    ("SpaceBelt", "Space Belt"),
    ("SpacePipe", "Space Pipe"),
    ("Layout_SpaceBeltTunnel_", "Space Belt Tunnel"),
    ("Layout_SpacePipeTunnel_", "Space Pipe Tunnel"),
    ("Layout_SpaceBelt", "Space Belt"),
    ("Layout_SpacePipe", "Space Pipe"),
    ("Layout_ShapeMinerExtension", "Shape Miner Extension"),
    ("Layout_ShapeMiner", "Shape Miner"),
    ("Layout_FluidMinerExtension", "Fluid Miner Extension"),
    ("Layout_FluidMiner", "Fluid Miner"),
    ("Rail_", "Rail"),
    ("Layout_Rail", "Rail"),
    ("Layout_TrainLoader_Shapes", "Shape Loader"),
    ("Layout_TrainLoader_Fluids", "Fluid Loader"),
    ("Layout_TrainUnloader_Shapes", "Shape Unloader"),
    ("Layout_TrainUnloader_Fluids", "Fluid Unloader"),
    ("Layout_TrainProducer", "Locomotive"),
    ("Layout_TrainQuickStation", "Quick Stop"),
    ("Layout_TrainWaitStation", "Wait Stop"),
    ("Layout_TrainStation", "Train Stop"),
    ("Layout_Train", "Train Part"),
];

pub(super) fn of_building(id: &str) -> &'static str {
    let mut names = BUILDINGS.iter().chain(&PLATFORMS);
    names.find(|(start, _)| id.starts_with(start)).expect("every model has a name").1
}

/// Foundations are named by their own table.
pub(super) fn of_platform(id: &str) -> Option<&'static str> {
    PLATFORMS.iter().find(|(start, _)| id.starts_with(start)).map(|name| name.1)
}
