import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityProjectile;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.entity.projectile.ProjectileCollideWithEntityEvent;
import net.minestom.server.event.item.PlayerCancelItemUseEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.listener.PlayerActionListener;
import net.minestom.server.network.packet.client.play.ClientPlayerActionPacket;

/** Melee kills, bow shots and ore drops. Minestom itself sends the packets for them. */
class Gameplay {
    private static final float LETHAL = 1000;

    static void install() {
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(EntityAttackEvent.class, event ->
                ((LivingEntity) event.getTarget()).damage(Damage.fromPlayer((Player) event.getEntity(), LETHAL)));
        events.addListener(PlayerCancelItemUseEvent.class, event -> shoot(event.getPlayer()));
        events.addListener(ProjectileCollideWithEntityEvent.class, event -> {
            if (!(event.getTarget() instanceof EntityCreature target)) return;
            var arrow = (EntityProjectile) event.getEntity();
            target.damage(Damage.fromProjectile(arrow.getShooter(), arrow, LETHAL));
            arrow.remove();
        });
        MinecraftServer.getPacketListenerManager().setPlayListener(ClientPlayerActionPacket.class, Gameplay::act);
    }

    static void summon(EntityType type, Pos position, String name) {
        var mob = new EntityCreature(type) {
            @Override
            public void kill() {
                if (getLastDamageSource().getAttacker() instanceof Player killer) Scores.award(killer, "totalKillCount");
                super.kill();
            }
        };
        mob.set(DataComponents.CUSTOM_NAME, Component.text(name));
        mob.setInstance(Harness.world, position);
    }

    private static void shoot(Player player) {
        var eyes = player.getPosition().add(0, player.getEyeHeight(), 0);
        var arrow = new EntityProjectile(player, EntityType.ARROW);
        arrow.setInstance(Harness.world, eyes);
        arrow.setVelocity(eyes.direction().mul(60));
    }

    private static void act(ClientPlayerActionPacket packet, Player player) {
        var position = packet.blockPosition();
        boolean wasOre = Harness.world.getBlock(position).compare(Block.DIAMOND_ORE);
        PlayerActionListener.playerActionListener(packet, player);
        if (!wasOre || !Harness.world.getBlock(position).isAir()) return;
        Scores.award(player, "minecraft.mined:minecraft.diamond_ore");
        // Vanilla spawns a block's drop at a random point up to 0.25 from (0.5, 0.375, 0.5).
        new ItemEntity(ItemStack.of(Material.DIAMOND)).setInstance(Harness.world, position.asVec().add(0.6, 0.4, 0.35));
    }
}
