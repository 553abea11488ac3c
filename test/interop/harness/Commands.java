import java.io.IOException;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.command.builder.arguments.minecraft.ArgumentBlockState;
import net.minestom.server.command.builder.arguments.minecraft.ArgumentItemStack;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.dialog.Dialog;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.network.packet.server.common.ShowDialogPacket;
import net.minestom.server.registry.RegistryTranscoder;

/** The forms of command that the test needs. Items, SNBT and text are parsed by Minestom. */
class Commands {
    static void run(Entity self, String command) throws IOException {
        var words = command.split(" ");
        switch (words[0]) {
            case "execute" -> execute(self, after(command, 1));
            case "give" -> {
                var item = after(command, 2).substring(0, after(command, 2).lastIndexOf(' '));
                int count = Integer.parseInt(words[words.length - 1]);
                ((Player) self).getInventory().addItemStack(ArgumentItemStack.staticParse(item).withAmount(count));
            }
            case "kill" -> self.remove();
            case "tellraw" -> {
                var coder = new RegistryTranscoder<>(Transcoder.NBT, MinecraftServer.process());
                var text = Codec.COMPONENT.decode(coder, resolve(self, parse(after(command, 2)))).orElseThrow();
                if (select(self, words[1]) instanceof Player player) player.sendMessage(text);
            }
            case "dialog" -> {
                var coder = new RegistryTranscoder<>(Transcoder.NBT, MinecraftServer.process());
                var dialog = Dialog.REGISTRY_CODEC.decode(coder, parse(after(command, 3))).orElseThrow();
                if (select(self, words[2]) instanceof Player player) player.sendPacket(new ShowDialogPacket(dialog));
            }
            case "scoreboard" -> {
                switch (words[2]) {
                    case "add" -> Scores.objectivesByCriterion.put(words[4], words[3]);
                    case "setdisplay" -> Scores.displayed.add(words[words.length - 1]);
                    case "set" -> Scores.set(words[3], words[4], Integer.parseInt(words[5]));
                    case "reset" -> Scores.values.remove(after(command, 3));
                }
            }
            case "gamemode" -> ((Player) self).setGameMode(GameMode.valueOf(words[1].toUpperCase()));
            case "tp" -> self.teleport(position(words, 2));
            case "summon" -> Gameplay.summon(EntityType.fromKey(words[1]), position(words, 2), words[5]);
            case "setblock" -> Harness.world.setBlock(position(words, 1), ArgumentBlockState.staticParse(words[4]));
            default -> System.out.println("ignored " + command);
        }
    }

    private static void execute(Entity self, String chain) throws IOException {
        var words = chain.split(" ");
        switch (words[0]) {
            case "run" -> run(self, after(chain, 1));
            case "in", "at" -> execute(self, after(chain, 2));
            case "as" -> {
                if (select(self, words[1]) instanceof Entity entity) execute(entity, after(chain, 2));
            }
            case "store" -> {
                execute(self, after(chain, 5));
                Scores.set(words[3], words[4], 1);
            }
            case "if", "unless" -> {
                int length = switch (words[1]) { case "entity" -> 3; case "data" -> 5; default -> 6; };
                if (holds(self, words) == words[0].equals("if")) execute(self, after(chain, length));
            }
            default -> throw new IllegalArgumentException(words[0]);
        }
    }

    private static boolean holds(Entity self, String[] words) throws IOException {
        return switch (words[1]) {
            case "score" -> words[5].equals(String.valueOf(Scores.values.get(words[2] + " " + words[3])));
            case "items" -> !((Player) self).getInventory().getItemStack(Integer.parseInt(words[4].split("\\.")[1])).isAir();
            case "entity" -> {
                var wanted = (CompoundBinaryTag) parse(words[2].replaceAll("^@s\\[nbt=|]$", ""));
                yield wanted.getCompound("Item").equals(((ItemEntity) self).getItemStack().toItemNBT());
            }
            default -> false;
        };
    }

    /** Fills in score and NBT components, which Minestom passes on as they are. */
    private static BinaryTag resolve(Entity self, BinaryTag tag) throws IOException {
        if (tag instanceof ListBinaryTag list) {
            var parts = ListBinaryTag.heterogeneousListBinaryTag();
            for (var part : list) parts.add(resolve(self, part));
            return parts.build();
        }
        if (!(tag instanceof CompoundBinaryTag component)) return tag;
        if (component.get("score") instanceof CompoundBinaryTag score) {
            var value = Scores.values.get(score.getString("name") + " " + score.getString("objective"));
            return StringBinaryTag.stringBinaryTag(value == null ? "" : value.toString());
        }
        if (component.get("nbt") == null) return tag;
        var entity = select(self, component.getString("entity"));
        return StringBinaryTag.stringBinaryTag(entity == null ? "" : read(entity, component.getString("nbt")));
    }

    private static String read(Entity entity, String path) throws IOException {
        var position = entity.getPosition();
        if (path.equals("Pos")) return "[%sd, %sd, %sd]".formatted(position.x(), position.y(), position.z());
        if (!(entity instanceof Player player)) return "";
        return switch (path) {
            case "Dimension" -> '"' + Harness.world.getDimensionName() + '"';
            case "Inventory[].Slot" -> IntStream.range(0, 36)
                    .filter(slot -> !player.getInventory().getItemStack(slot).isAir())
                    .mapToObj(slot -> slot + "b")
                    .collect(Collectors.joining(", "));
            case "SelectedItem.components.\"minecraft:enchantments\"" -> MinestomAdventure.tagStringIO().asString(
                    player.getItemInMainHand().toItemNBT().getCompound("components").getCompound("minecraft:enchantments"));
            default -> "";
        };
    }

    private static Entity select(Entity self, String selector) {
        if (selector.equals("@s")) return self;
        if (selector.matches("[\\da-f-]{36}")) return Harness.world.getEntityByUuid(UUID.fromString(selector));
        var name = Pattern.compile("name=(\\w+)").matcher(selector);
        return MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name.find() ? name.group(1) : selector);
    }

    private static BinaryTag parse(String snbt) throws IOException {
        return MinestomAdventure.tagStringIO().asTag(snbt);
    }

    private static Pos position(String[] words, int from) {
        var numbers = Arrays.stream(words, from, from + 3).mapToDouble(Double::parseDouble).toArray();
        return new Pos(numbers[0], numbers[1], numbers[2]);
    }

    private static String after(String command, int words) {
        return command.split(" ", words + 1)[words];
    }
}
