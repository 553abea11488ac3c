import { Vec3 } from 'vec3'
import type { Entity } from '../world/entity.ts'

export interface Box {
  min: Vec3
  max: Vec3
}

const AXES = ['x', 'y', 'z'] as const

/** Returns the entity's hitbox, expanded by the margins on each side. */
export function getHitbox({ position, kind }: Entity, horizontalMargin = 0, verticalMargin = horizontalMargin): Box {
  const halfWidth = (kind.width ?? 0) / 2 + horizontalMargin
  return {
    min: position.offset(-halfWidth, -verticalMargin, -halfWidth),
    max: position.offset(halfWidth, (kind.height ?? 0) + verticalMargin, halfWidth),
  }
}

export function getBlockBox(position: Vec3): Box {
  return { min: position, max: position.offset(1, 1, 1) }
}

export function overlaps(left: Box, right: Box): boolean {
  return AXES.every((axis) => left.min[axis] < right.max[axis] && right.min[axis] < left.max[axis])
}

export function distanceToBox(point: Vec3, { min, max }: Box): number {
  return point.distanceTo(point.max(min).min(max))
}

/** A unit vector along the entity's line of sight. */
export function getLookDirection({ yaw, pitch }: Entity): Vec3 {
  const [yawRadians, pitchRadians] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180]
  return new Vec3(
    -Math.sin(yawRadians) * Math.cos(pitchRadians),
    -Math.sin(pitchRadians),
    Math.cos(yawRadians) * Math.cos(pitchRadians),
  )
}
