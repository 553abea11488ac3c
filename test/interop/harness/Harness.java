import java.io.FileReader;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Properties;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerCommandEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.client.play.ClientStatusPacket;
import net.minestom.server.network.packet.server.play.StatisticsPacket;

/** A flat Minestom world where everyone is an operator. It starts and stops as a server jar does, and saves nothing. */
public class Harness {
    static Instance world;

    public static void main(String[] arguments) throws Exception {
        var server = MinecraftServer.init();
        world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(unit -> unit.modifier().fillHeight(60, 64, Block.STONE));

        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(new Pos(0.5, 64, 0.5));
            event.getPlayer().setPermissionLevel(4);
        });
        events.addListener(PlayerCommandEvent.class, event -> {
            event.setCancelled(true);
            try {
                Commands.run(event.getPlayer(), event.getCommand());
            } catch (Exception error) {
                System.out.println("refused " + event.getCommand() + ": " + error);
            }
        });
        // The test's player asks for statistics to learn that the server has caught up.
        MinecraftServer.getPacketListenerManager().setPlayListener(
                ClientStatusPacket.class, (packet, player) -> player.sendPacket(new StatisticsPacket(List.of())));
        Gameplay.install();

        var properties = new Properties();
        try (var reader = new FileReader("server.properties")) {
            properties.load(reader);
        }
        int port = Integer.parseInt(properties.getProperty("server-port"));
        server.start(new InetSocketAddress(properties.getProperty("server-ip"), port));
        IO.println("Done (0.000s)! For help, type \"help\"");

        String line;
        do line = IO.readln();
        while (line != null && !line.equals("stop"));
        System.exit(0);
    }
}
