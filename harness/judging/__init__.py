"""What a run is judged by: findings and expectations."""
